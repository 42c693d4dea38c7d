/** What a project uses of Terraform or OpenTofu itself, and the files that pin their versions. */

import { splitLines } from '../../changelog/lines.ts';
import type { Site, Use } from '../model.ts';
import { nameOf } from '../paths.ts';
import { itemNamed, type HclFile, type HclItem } from './hcl.ts';
import { optionsOf } from './options.ts';

export const PLATFORMS = ['terraform', 'opentofu'];
export const PIN_FILES = ['.terraform-version', '.opentofu-version', '.tool-versions'];

/** The name of a backend that an expression chooses. */
export const UNKNOWN_BACKEND = '?';

export interface Pin extends Site {
  name: string;
  /** Absent for `latest`, `min-required` and the like. */
  version?: string;
}

export function readPins(file: string, text: string): Pin[] {
  const only = /^\.(\w+)-version$/.exec(nameOf(file))?.[1];
  return splitLines(text).flatMap((written, index) => {
    const words = written.replace(/#.*/, '').trim().split(/\s+/);
    const [name = '', given] = only ? [only, ...words] : words;
    if (!given || !PLATFORMS.includes(name)) return [];
    return [{ file, line: index + 1, name, version: /^v?(\d+\.\d+\.\d+(?:-\w{1,20})?)$/.exec(given)?.[1] }];
  });
}

/** A file whose name says that it is for `terraform init -backend-config`. */
export function isBackendConfig(file: string): boolean {
  return /\.tfbackend$|(?:^|[/._-])backends?(?:[._-][^/]*)?(?:\/[^/]+)?\.(?:hcl|conf|config|tfvars)$/.test(file);
}

/** Whether a file of any name says where a state is kept. */
export function locatesState(text: string): boolean {
  return /^[ \t]*(?:bucket|storage_account_name|container_name|workspace_key_prefix)[ \t]*=[ \t]*"/m.test(text);
}

export function platformUsesIn(file: string, { items, functions }: HclFile): Use[] {
  const calls = functions.map(({ name, line }): Use => ({ type: 'function', name, file, line, options: [] }));
  return [...items.flatMap((item) => [...backendsIn(file, item), ...provisionersIn(file, item)]), ...calls];
}

function backendsIn(file: string, block: HclItem): Use[] {
  const type = 'backend';
  if (block.name === 'terraform') {
    return block.items
      .filter(({ name }) => name === 'backend' || name === 'cloud')
      .map((item) => {
        const options = optionsOf(item, file);
        // An empty block gets its settings from the command line.
        const open = options.length === 0 || undefined;
        return { type, name: item.labels[0] ?? item.name, file, line: item.line, options, open };
      });
  }
  if (block.labels[0] !== 'terraform_remote_state') return [];
  const name = itemNamed(block, 'backend')?.text ?? UNKNOWN_BACKEND;
  const config = itemNamed(block, 'config');
  const open = (config?.expression !== undefined && !config.expression.startsWith('{')) || undefined;
  return [{ type, name, file, line: block.line, options: config ? optionsOf(config, file) : [], open }];
}

function provisionersIn(file: string, block: HclItem): Use[] {
  return block.items
    .filter(({ name, labels }) => name === 'provisioner' && labels.length > 0)
    .map((item) => {
      const connection = itemNamed(item, 'connection') ?? itemNamed(block, 'connection');
      const options = [item, ...(connection ? [connection] : [])].flatMap((each) => optionsOf(each, file));
      return { type: 'provisioner', name: item.labels[0] ?? '', file, line: item.line, options };
    });
}
