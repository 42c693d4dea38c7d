import type { Ecosystem } from '../impact/ecosystem.ts';
import { ansible } from './ansible/index.ts';
import { terraform } from './terraform/index.ts';

export const ECOSYSTEMS: readonly Ecosystem[] = [ansible, terraform];
