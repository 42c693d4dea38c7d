/** The files of one folder, merged as Terraform merges them. */

import { groupBy } from '../../grouping.ts';
import { rememberingLast } from '../../remember.ts';
import { folderOf, joinPath, nameOf } from '../paths.ts';
import { isConstraint } from '../reportable.ts';
import { isLocalModule } from './addresses.ts';
import { MODULE_MANIFEST, splitReference, type Block, type ModuleCall, type TerraformFile } from './scan.ts';

export interface Module extends Pick<
  TerraformFile,
  'requires' | 'platformUses' | 'providers' | 'locked' | 'downloaded'
> {
  folder: string;
  /** With the attributes that the module reads from each. */
  blocks: Block[];
  /** `source` and `version` are worked out. `unknown` names the one that could not be. */
  calls: (ModuleCall & { unknown?: 'source' | 'version' })[];
}

/** The name of a file that is merged last. */
export const OVERRIDE = /(?:^|_)override\.(?:tf|tofu)/;
const MAX_INDIRECTION = 10;
const MAX_VALUE_LENGTH = 1000;

/** OpenTofu reads `x.tofu` in place of `x.tf`. */
export function isHiddenByTwin(file: string, files: ReadonlySet<string>): boolean {
  const twin = file.replace(/\.tf(\.json)?$/, '.tofu$1');
  return twin !== file && files.has(twin);
}

export function mergeModules(files: TerraformFile[]): Map<string, Module> {
  const names = new Set(files.map(({ file }) => file));
  const byFolder = groupBy(files, ({ file, folder }) => {
    if (isHiddenByTwin(file, names)) return [];
    return [folder ?? folderOf(file.replace(MODULE_MANIFEST, 'manifest'))];
  });
  return new Map([...byFolder].map(([folder, siblings]) => [folder, mergeAgain(siblings[0], folder, ...siblings)]));
}

/** The source of the provider that a module knows by this name. */
export function providerSource({ providers }: Module, localName: string): string | undefined {
  return providers.findLast((each) => each.localName === localName && each.source)?.source;
}

/** The folders that a module's calls lead to, by the name of the call. */
export function localCalls({ folder, calls }: Module): { call: ModuleCall; folder: string }[] {
  return calls.flatMap((call) =>
    call.source !== undefined && isLocalModule(call.source) ? [{ call, folder: joinPath(folder, call.source) }] : [],
  );
}

/** A folder whose files have not changed is the same module at the next scan. */
const mergeAgain = rememberingLast((_first: TerraformFile, folder: string, ...files: TerraformFile[]) =>
  merge(folder, files),
);

function merge(folder: string, files: TerraformFile[]): Module {
  const isOverride = ({ file }: { file: string }): boolean => OVERRIDE.test(nameOf(file));
  const ordered = [...files.filter((file) => !isOverride(file)), ...files.filter(isOverride)];
  const constants = new Map(ordered.flatMap((file) => file.constants));

  const all = ordered.flatMap((file) => file.blocks);
  const blocks = mergeByKey(all, ({ address, file, line }) => address || `${file}:${line}`);
  const calls = mergeByKey(
    ordered.flatMap((file) => file.calls),
    ({ name }) => `module.${name}`,
  );
  for (const read of ordered.flatMap((file) => file.reads).map((each) => throughLocals(each, constants))) {
    (blocks.get(read.address) ?? calls.get(read.address))?.options.push(read);
  }

  const providers = ordered.flatMap((file) => file.providers);
  const overridden = new Set(providers.filter(isOverride).map(({ localName }) => localName));
  const requires = ordered.flatMap((file) => file.requires);
  return {
    folder,
    requires: requires.some(isOverride) ? requires.filter(isOverride) : requires,
    providers: providers.filter((provider) => isOverride(provider) || !overridden.has(provider.localName)),
    platformUses: ordered.flatMap((file) => file.platformUses),
    locked: ordered.flatMap((file) => file.locked),
    downloaded: ordered.flatMap((file) => file.downloaded),
    blocks: [...blocks.values()],
    calls: [...calls.values()].map((call) => {
      const source = evaluate(call.source, constants);
      const evaluated = evaluate(call.version, constants);
      const version = evaluated && !isConstraint(evaluated) ? undefined : evaluated;
      const unknown = source === undefined ? 'source' : call.version && version === undefined ? 'version' : undefined;
      return { ...call, source, version, unknown };
    }),
  };
}

/** Copies, so that the scans of unchanged files can be used again. A later block adds to an earlier one. */
function mergeByKey<Item extends Block | ModuleCall>(items: Item[], keyOf: (item: Item) => string): Map<string, Item> {
  const merged = new Map<string, Item>();
  for (const item of items) {
    const earlier = merged.get(keyOf(item));
    const given = Object.entries(item).filter(
      ([key, value]) => value !== undefined && /^(?:source|version)$/.test(key),
    );
    const options = [...(earlier?.options ?? []), ...item.options];
    merged.set(keyOf(item), { ...(earlier ?? item), ...Object.fromEntries(given), options });
  }
  return merged;
}

/** The value of a string that is made of literals, locals and the defaults of variables. */
function evaluate(expression: string | undefined, constants: Map<string, string>): string | undefined {
  if (expression === undefined) return undefined;
  const asTemplate = (text: string): string => /^"([^"]*)"$/.exec(text)?.[1] ?? `\${${text}}`;
  let value = asTemplate(expression);
  for (let round = 0; round < MAX_INDIRECTION && value.length < MAX_VALUE_LENGTH; round++) {
    if (!value.includes('${')) return value;
    value = value.replace(/\$\{\s*([\w.-]+)\s*\}/, (whole, name: string) => {
      const constant = constants.get(name);
      return constant === undefined ? whole : asTemplate(constant);
    });
  }
  return undefined;
}

/** With `db = aws_db_instance.main[0]` among the locals, `local.db.name` reads that resource's `name`. */
function throughLocals<Read extends { address: string; path: string }>(
  read: Read,
  locals: ReadonlyMap<string, string>,
): Read {
  let at = read;
  for (let step = 0; step < MAX_INDIRECTION && at.address.startsWith('local.'); step++) {
    const reference = /^(?:one\()?([a-z_][\w.-]*)(?:\[[^[\]]*\])?\)?$/i.exec(locals.get(at.address) ?? '')?.[1];
    const target = reference && splitReference(`${reference}.${at.path}`.split('.'));
    if (!target) break;
    at = { ...at, ...target };
  }
  return at;
}
