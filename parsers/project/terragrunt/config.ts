/** Works out a Terragrunt configuration: its includes, its locals, and the functions that only read files. */

import { LIMITS } from '../../limits.ts';
import type { YamlNode } from '../../yaml-tree.ts';
import type { Unread } from '../model.ts';
import { folderOf, joinPath, nameOf } from '../paths.ts';
import { itemNamed, unreadIn, type HclFile, type HclItem } from '../terraform/hcl.ts';
import { parseExpression, type Expression } from './expression.ts';
import { decoded, fieldOf, isMapping, merge, valueAt, type Field, type Mapping, type Value } from './values.ts';

/** Paths are relative to the project. A file that is there and cannot be read is reported by the host. */
export interface Host {
  /** The names of the folders down to the project, from the top of the repository or else of the disk. */
  above: string[];
  exists(file: string): Promise<boolean>;
  hcl(file: string): Promise<HclFile | undefined>;
  yaml(file: string): Promise<YamlNode | undefined>;
}

export interface Config {
  /** Its blocks and attributes, merged with those that it includes. */
  top: Mapping;
  included: string[];
  unread: Unread[];
}

interface Context {
  host: Host;
  file: string;
  /** The folder that Terragrunt runs in. An included file's functions start from there too. */
  unit: string;
  /** The folder of the included file: this one, or the first that this one includes. */
  parent?: string;
  names: Map<string, Value>;
  /** The files that led here. */
  trail: string[];
}

/** Stands for the top of `Host.above` in an absolute path. No file's text has it. */
const TOP = '\0';
const MAX_TEXT_LENGTH = 100_000;
const MAX_FILE_DEPTH = 5;

/** A path as Terragrunt takes it in `folder`, relative to the project. */
export function resolve({ above }: Host, folder: string, written: string): string {
  return written.startsWith(TOP)
    ? relative(above.join('/'), joinPath('', written.slice(1)))
    : joinPath(folder, written);
}

export function isAbsolute(written: string): boolean {
  return written.startsWith(TOP);
}

/** From one folder to another, both given from the same place above them. */
export function relative(from: string, to: string): string {
  const [start = [], end = []] = [from, to].map((each) => each.split('/').filter(Boolean));
  const differs = start.findIndex((name, index) => name !== end[index]);
  const shared = differs === -1 ? start.length : differs;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/');
}

export function fromTop({ above }: Host, file: string): string {
  return joinPath(above.join('/'), file);
}

export async function loadConfig(host: Host, file: string, trail: string[] = []): Promise<Config | undefined> {
  return load({ host, file, unit: folderOf(file), names: new Map(), trail });
}

async function load(context: Context): Promise<Config | undefined> {
  const { host, file, unit, names, trail } = context;
  const isLoop = trail.includes(file) || trail.length > MAX_FILE_DEPTH;
  const hcl = isLoop || !(await host.exists(file)) ? undefined : await host.hcl(file);
  if (!hcl) return undefined;
  const unread = unreadIn(file, hcl);
  const locals = mappingOf(
    context,
    hcl.items.flatMap(({ name, items }) => (name === 'locals' ? items : [])),
  );
  names.set('local', locals);

  let top = merge([]);
  let isDeep = false;
  const exposed: Mapping = { fields: new Map(), open: true };
  const included: string[] = [];
  for (const block of hcl.items.filter(({ name }) => name === 'include')) {
    const written = await valueAt(mappingOf(context, block.items), 'path');
    const path = typeof written === 'string' ? resolve(host, unit, written) : undefined;
    const inner = { host, unit, names: new Map(), trail: [...trail, file] };
    const config = path === undefined ? undefined : await load({ ...inner, file: path, parent: folderOf(path) });
    const strategy = itemNamed(block, 'merge_strategy')?.text;
    if (strategy !== 'no_merge') top = mergeConfigs(top, config?.top, strategy === 'deep');
    isDeep ||= strategy === 'deep';
    if (path === undefined || !config) {
      unread.push({ file, line: block.line, reason: 'The file that it includes could not be found or read.' });
      continue;
    }
    context.parent ??= folderOf(path);
    included.push(path);
    unread.push(...config.unread);
    const [label] = block.labels;
    if (label)
      exposed.fields.set(
        label,
        fieldOf(file, block, async () => config.top),
      );
    names.set('include', label ? exposed : config.top);
  }
  const own = mappingOf(context, hcl.items);
  const first = itemNamed(hcl, 'locals');
  if (first)
    own.fields.set(
      'locals',
      fieldOf(file, first, async () => locals),
    );
  return { top: mergeConfigs(top, own, isDeep), included, unread };
}

/** These are merged key by key even in a shallow merge. */
const MERGED = ['inputs', 'terraform', 'generate', 'dependency'];

function mergeConfigs(parent: Mapping, child: Mapping | undefined, deep: boolean): Mapping {
  const merged = merge([parent, child], deep);
  for (const key of MERGED) {
    const [outer, own] = [parent.fields.get(key), child?.fields.get(key)];
    const value = async (): Promise<Value> => merge([await outer?.value(), await own?.value()], deep);
    if (outer && own) merged.fields.set(key, { ...own, value });
  }
  return merged;
}

/** A block's label is one more level of keys. */
function mappingOf(context: Context, items: HclItem[]): Mapping {
  const fields = new Map<string, Field>();
  for (const item of items.filter(({ name }) => name !== '')) {
    const labelled = (): HclItem[] =>
      items
        .filter(({ name }) => name === item.name)
        .map((each) => ({ ...each, name: each.labels[0] ?? '', labels: [] }));
    const field = fieldOf(context.file, item, async () => {
      if (item.expression === undefined) return mappingOf(context, item.labels.length > 0 ? labelled() : item.items);
      return item.text ?? evaluate(parseExpression(item.expression), item, context);
    });
    fields.set(item.name, {
      ...field,
      path: () => fileRead(parseExpression(item.expression ?? ''), item, context),
      partial: (placeholder) => partialText(item, context, placeholder),
    });
  }
  return { fields, open: items.some(({ name }) => name === '' || name.includes('${')) };
}

async function partialText(
  item: HclItem,
  context: Context,
  placeholder: (before: string) => string,
): ReturnType<NonNullable<Field['partial']>> {
  const parsed = parseExpression(item.expression ?? '');
  const isTemplate = parsed.type === 'template';
  let text = '';
  for (const part of isTemplate ? parsed.parts : [parsed]) {
    const value = typeof part === 'string' ? part : await evaluate(part, item, context);
    if (typeof value !== 'string' && !isTemplate) return undefined;
    text += typeof value === 'string' ? value : placeholder(text);
  }
  return { text, isHeredoc: item.expression?.startsWith('<<') === true };
}

/** `item` is the attribute that the expression stands in. */
async function evaluate(expression: Expression, item: HclItem, context: Context): Promise<Value> {
  const all = async (some: (string | Expression)[]): Promise<Value[]> => {
    const values: Value[] = [];
    for (const each of some) values.push(typeof each === 'string' ? each : await evaluate(each, item, context));
    return values;
  };
  switch (expression.type) {
    case 'template': {
      const values = await all(expression.parts);
      if (values.length === 1) return values[0];
      const text = values.every((each) => typeof each === 'string') ? values.join('') : undefined;
      return text !== undefined && text.length < MAX_TEXT_LENGTH ? text : undefined;
    }
    case 'name':
      return expression.name === 'null' ? null : context.names.get(expression.name);
    case 'step': {
      const [of, key] = await all([expression.of, expression.key]);
      return typeof key === 'string' ? valueAt(of, key) : undefined;
    }
    case 'object': {
      const offset = item.valueSpan?.start ?? 0;
      const isInside = ({ span }: HclItem): boolean =>
        span !== undefined && span.start > offset + expression.start && span.end < offset + expression.end;
      return mappingOf(context, item.items.filter(isInside));
    }
    case 'call': {
      const { name, args } = expression;
      if (name !== 'yamldecode' && name !== 'jsondecode') return call(name, await all(args), context);
      const path = args[0] && (await fileRead(args[0], item, context));
      if (!path) return path === null ? null : undefined;
      return decoded(path, await context.host.yaml(path));
    }
    case 'unknown':
      return undefined;
  }
}

/** The file in `file(…)`, which starts from the folder of the file that it is written in. Null where it is not there. */
async function fileRead(expression: Expression, item: HclItem, context: Context): Promise<string | null | undefined> {
  const [argument] = expression.type === 'call' && expression.name === 'file' ? expression.args : [];
  const written = argument && (await evaluate(argument, item, context));
  if (typeof written !== 'string') return written === null ? null : undefined;
  const path = resolve(context.host, folderOf(context.file), written);
  return (await context.host.exists(path)) ? path : null;
}

async function call(name: string, args: Value[], context: Context): Promise<Value> {
  const { host, file, unit, parent = unit, trail } = context;
  const absolute = (path: string): string => `${TOP}/${fromTop(host, path)}`.replace(/\/$/, '');
  const between = (from: string, to: string): string => relative(fromTop(host, from), fromTop(host, to)) || '.';
  const [first, second, third] = args;
  switch (name) {
    case 'merge':
      return merge(args);
    case 'try':
      return args.find((each) => each !== null);
    case 'lookup': {
      const found = typeof second === 'string' && isMapping(first) ? await valueAt(first, second) : undefined;
      return found === null ? third : found;
    }
    case 'get_terragrunt_dir':
      return absolute(unit);
    case 'get_original_terragrunt_dir':
      return absolute(folderOf(trail[0] ?? file));
    case 'get_parent_terragrunt_dir':
      return absolute(parent);
    case 'get_repo_root':
      return TOP;
    case 'get_path_to_repo_root':
      return relative(fromTop(host, unit), '') || '.';
    case 'get_path_from_repo_root':
      return fromTop(host, unit);
    case 'path_relative_to_include':
      return between(parent, unit);
    case 'path_relative_from_include':
      return between(unit, parent);
  }
  if (args.length > 0 && typeof first !== 'string') return first === null ? null : undefined;
  const text = typeof first === 'string' ? first : 'terragrunt.hcl';
  const path = resolve(host, unit, text);
  switch (name) {
    case 'dirname':
      return folderOf(text) || '.';
    case 'basename':
      return nameOf(text);
    case 'find_in_parent_folders': {
      const steps = fromTop(host, unit).split('/').filter(Boolean).slice(0, LIMITS.nesting);
      while (steps.pop() !== undefined) {
        const candidate = [TOP, ...steps, text].join('/');
        if (await host.exists(resolve(host, unit, candidate))) return candidate;
      }
      return args.length > 1 ? second : null;
    }
    case 'read_terragrunt_config':
      if (!(await host.exists(path))) return args.length > 1 ? second : null;
      return loadConfig(host, path, [...trail, file]).then((config) =>
        config?.unread.length === 0 ? config.top : undefined,
      );
    default:
      return undefined;
  }
}
