import type { Use } from '../../../parsers/project/model.ts';
import type { SubjectName } from '../../impact/change.ts';

const TYPE_WORDS: Readonly<Record<string, string>> = { modules: 'module', group: 'action group', role: 'role' };

export function subjectOf({ type, name }: Pick<Use, 'type' | 'name'>): SubjectName {
  return { key: `${type}:${name}`, name, description: `the ${name} ${TYPE_WORDS[type] ?? `${type} plugin`}` };
}
