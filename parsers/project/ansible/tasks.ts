/** Plays and tasks: the modules, roles and plugins that they name. */

import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode, type YamlPair } from '../../yaml-tree.ts';
import type { Option } from '../model.ts';
import type { AnsibleFile, Mention } from './ansible-file.ts';
import { isBuiltIn, PLUGIN_KEYWORDS, TASK_KEYWORDS } from './core.ts';
import { isTemplated, optionsOfPairs, optionsOfText, type Source } from './options.ts';

export interface TaskReader {
  scan: AnsibleFile;
  source: Source;
  /** The task whose result each `register` variable holds. */
  registered: Map<string, Mention>;
}

/** What a play or block hands down. */
interface Context {
  collections: string[];
  /** From `module_defaults`, by a module's short name. An action group's count for its whole collection. */
  defaults: ReadonlyMap<string, Option[]>;
}

const TASK_LISTS = ['pre_tasks', 'tasks', 'post_tasks', 'handlers', 'block', 'rescue', 'always'];
const ACTION_KEYS = ['action', 'local_action'];
const NAME = /^[a-z_][\w.]*$/i;

export function isPlay(node: YamlNode): boolean {
  return yamlAt(node, 'hosts') !== undefined && ['roles', ...TASK_LISTS].some((key) => yamlAt(node, key));
}

/** For a list outside a `tasks` folder, which may as well be data. */
export function looksLikeTasks(items: YamlNode[]): boolean {
  const keys = items.map((item) => moduleKeys(item).map(({ key }) => key));
  const isSure = (item: YamlNode, index: number): boolean =>
    ['block', 'local_action', 'register', 'when'].some((key) => yamlAt(item, key)) ||
    (keys[index] ?? []).some(
      (key) => /^\w+\.\w+\.\w/.test(key) || isBuiltIn('modules', key) || hasArguments(item, key),
    );
  return items.every((item, index) => item.type === 'map' && (keys[index]?.length ?? 0) <= 1) && items.some(isSure);
}

function hasArguments(task: YamlNode, key: string): boolean {
  return key.includes('_') && yamlText(task, 'name') !== undefined && yamlAt(task, key)?.type === 'map';
}

export function collectionsIn(node: YamlNode | undefined): string[] {
  const listed = yamlAt(node, 'collections');
  return [listed, ...yamlItems(listed)].flatMap((item) => yamlText(item) ?? []);
}

/** Reads a list of plays or of tasks. */
export function readTasks(
  items: YamlNode[],
  reader: TaskReader,
  outer: Context = { collections: [], defaults: new Map() },
): void {
  for (const item of items) {
    const context = enter(item, reader, outer);
    if (yamlAt(item, 'hosts')) readRoles(yamlItems(yamlAt(item, 'roles')), reader, context.collections);
    else if (!yamlAt(item, 'block')) readTask(item, reader, context);
    for (const key of TASK_LISTS) readTasks(yamlItems(yamlAt(item, key)), reader, context);
  }
}

/** The `roles` of a play, or the `dependencies` of a role. */
export function readRoles(roles: YamlNode[], { scan }: TaskReader, collections: string[]): void {
  const { file } = scan;
  for (const role of roles) {
    const name = yamlText(role) ?? yamlText(role, 'role') ?? yamlText(role, 'name') ?? yamlText(role, 'src');
    const parameters = yamlPairs(role).filter(({ key }) => !TASK_KEYWORDS.has(key) && key !== 'role');
    const options = optionsOfPairs([...parameters, ...yamlPairs(yamlAt(role, 'vars'))], file);
    if (name) scan.mentions.push({ type: 'role', name, file, line: role.line, options, collections });
  }
}

export function addVariables(pairs: YamlPair[], scan: AnsibleFile): void {
  for (const option of optionsOfPairs(pairs, scan.file)) scan.variables.push(option);
}

/** Reads the keywords that plays, blocks and tasks share. */
function enter(item: YamlNode, { scan }: TaskReader, outer: Context): Context {
  const { file } = scan;
  const collections = [...collectionsIn(item), ...outer.collections];
  let { defaults } = outer;
  for (const { key, line, value } of yamlPairs(item)) {
    const pluginType = PLUGIN_KEYWORDS.get(key);
    const plugin = yamlText(value);
    if (pluginType && plugin)
      scan.mentions.push({ type: pluginType, name: plugin, file, line, options: [], collections });
    if (key.startsWith('with_'))
      scan.mentions.push({ type: 'lookup', name: key.slice('with_'.length), file, line, options: [] });
    if (key === 'vars') addVariables(yamlPairs(value), scan);
    if (key !== 'module_defaults') continue;
    for (const pair of [value, ...yamlItems(value)].flatMap(yamlPairs)) {
      const options = optionsOfPairs(yamlPairs(pair.value), file);
      const type = pair.key.startsWith('group/') ? 'group' : 'modules';
      const name = pair.key.replace('group/', '');
      // The tasks may set what is missing here.
      scan.mentions.push({ type, name, file, line: pair.line, options, collections, open: true });
      const key = type === 'group' ? collectionOf(name) : shortName(name);
      defaults = new Map(defaults).set(key, [...(defaults.get(key) ?? []), ...options]);
    }
  }
  return { collections, defaults };
}

function readTask(task: YamlNode, { scan, source, registered }: TaskReader, context: Context): void {
  const { file } = scan;
  const call = callOf(task);
  if (!call) return;
  const { name, line, given } = call;
  if (isTemplated(name)) scan.unread.push({ file, line, reason: "This task's module is known only at run time." });
  if (!NAME.test(name)) return;

  const { collections } = context;
  const nodes = [...given, yamlAt(task, 'args')].filter((node) => node !== undefined);
  const options = nodes.flatMap((node) =>
    node.type === 'scalar' ? optionsOfText(node, source) : optionsOfPairs(yamlPairs(node), file),
  );
  if (/^(?:ansible\.builtin\.)?(?:include|import)_role$/.test(name)) {
    const role = options.find(({ path }) => path === 'name');
    const [roleName] = role?.values ?? [];
    if (role && roleName)
      scan.mentions.push({ type: 'role', name: roleName, file, line: role.line, options: [], collections });
    return;
  }
  const defaults = [shortName(name), collectionOf(name)].flatMap((key) => context.defaults.get(key) ?? []);
  const mention: Mention = { type: 'modules', name, file, line, options: [...options, ...defaults], collections };
  if (nodes.some((node) => /(?:^|\s)\{\{/.test((yamlText(node) ?? '').replace(/"[^"]*"|'[^']*'/g, ''))))
    mention.open = true;
  scan.mentions.push(mention);
  const variable = yamlText(task, 'register');
  if (variable) registered.set(variable, mention);
}

/** A task's module, and the nodes that hold its arguments. */
function callOf(task: YamlNode): { name: string; line: number; given: (YamlNode | undefined)[] } | undefined {
  const action = yamlPairs(task).findLast(({ key }) => ACTION_KEYS.includes(key));
  if (!action) {
    const pair = moduleKeys(task).at(-1);
    return pair && { name: pair.key, line: pair.line, given: [pair.value] };
  }
  const { value } = action;
  const command = yamlAt(value, 'module') ?? value;
  const name = yamlText(command)?.trim().split(/\s/)[0];
  const pairs = yamlPairs(value).filter(({ key }) => key !== 'module' && key !== 'args');
  const given: (YamlNode | undefined)[] = [command, { type: 'map', pairs, line: value.line }, yamlAt(value, 'args')];
  return name === undefined ? undefined : { name, line: command.line, given };
}

function moduleKeys(task: YamlNode): YamlPair[] {
  return yamlPairs(task).filter(({ key }) => !TASK_KEYWORDS.has(key) && !key.startsWith('with_'));
}

function collectionOf(name: string): string {
  return name.slice(0, name.lastIndexOf('.') + 1);
}

function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
