/** Plays and tasks: the modules, roles and plugins that they name. */

import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode, type YamlPair } from '../../yaml-tree.ts';
import type { Option, Use } from '../model.ts';
import type { AnsibleFile, Mention, ModuleDefaults } from './ansible-file.ts';
import { PLAY_KEYWORDS, PLUGIN_KEYWORDS, TASK_KEYWORDS, withoutCorePrefix } from './core.ts';
import { referenceOf, varsFilesOf } from './includes.ts';
import { isTemplated, optionsOfPairs, optionsOfText, pairsInForce, shapeOf } from './options.ts';
import { readRoleRequirement } from './requirements.ts';
import { keySpanOf, namedBy, type Source } from './source.ts';

export interface TaskReader {
  scan: AnsibleFile;
  source: Source;
}

/** What a play or block hands down. */
interface Context {
  collections: string[];
  defaults: ModuleDefaults[];
}

/** A task's module, and the nodes that hold its arguments. */
interface Call extends Pick<Use, 'name' | 'line' | 'nameSpan' | 'shared'> {
  given: YamlNode[];
}

export const PLAY_LISTS = ['pre_tasks', 'tasks', 'post_tasks', 'handlers'];
const BLOCK_LISTS = ['block', 'rescue', 'always'];
const ACTION_KEYS = ['action', 'local_action'];
const NAME = /^[a-z_][\w.]*$/i;
const REMOVED_KEYWORD = /^(?:sudo|sudo_user|su|su_user|always_run|static|accelerate\w*)$/;
const TOP: Context = { collections: [], defaults: [] };

export function collectionsIn(node: YamlNode | undefined): string[] {
  const listed = yamlAt(node, 'collections');
  return [listed, ...yamlItems(listed)].flatMap((item) => yamlText(item) ?? []);
}

export function moduleKeys(task: YamlNode): YamlPair[] {
  return pairsInForce(yamlPairs(task)).filter(({ key }) => !TASK_KEYWORDS.has(key) && !key.startsWith('with_'));
}

export function isPlaybookImport(node: YamlNode): boolean {
  return yamlPairs(node).some(({ key }) => withoutCorePrefix(key) === 'import_playbook');
}

export function readPlaybook(root: YamlNode, reader: TaskReader): void {
  const { scan } = reader;
  const { file } = scan;
  for (const play of mappingsIn(root, 'plays', scan)) {
    const context = enter(play, reader, TOP);
    if (isPlaybookImport(play) || yamlAt(play, 'include')) {
      readTask(play, reader, context);
      // Before `import_playbook` there was `include`.
      const reference = scan.references.at(-1);
      if (reference?.kind === 'tasks' && reference.line >= play.line) reference.kind = 'playbook';
      continue;
    }
    for (const { line } of yamlPairs(play).filter(({ key }) => !PLAY_KEYWORDS.has(key))) {
      scan.unread.push({ file, line, reason: 'This key is not a keyword of a play, so what it holds was not read.' });
    }
    for (const reference of varsFilesOf(play, file)) scan.references.push(reference);
    readRoles(yamlAt(play, 'roles'), reader, context.collections, context.defaults);
    for (const key of PLAY_LISTS) readTasks(yamlAt(play, key), reader, context);
  }
}

export function readTasks(list: YamlNode | undefined, reader: TaskReader, outer: Context = TOP): void {
  for (const task of mappingsIn(list, 'tasks', reader.scan)) {
    const context = enter(task, reader, outer);
    readTask(task, reader, context);
    for (const key of BLOCK_LISTS) readTasks(yamlAt(task, key), reader, context);
  }
}

/** The `roles` of a play, or the `dependencies` of a role. */
export function readRoles(
  list: YamlNode | undefined,
  { scan, source }: TaskReader,
  collections: string[],
  defaults: ModuleDefaults[] = [],
): void {
  const { file } = scan;
  if (list && list.type !== 'list' && !isEmpty(list)) {
    scan.unread.push({ file, line: list.line, reason: 'This is not a list of roles, so it was not read.' });
  }
  for (const role of yamlItems(list)) {
    const node = [role, ...['role', 'name', 'src'].map((key) => yamlAt(role, key))].find((each) => yamlText(each));
    if (node?.type !== 'scalar') continue;
    scan.language.steps.push({ node: role, module: 'role', given: [role] });
    const written = node.value ?? '';
    // A dependency may say where to install it from, as a requirement does.
    const isRequirement = yamlAt(role, 'src') !== undefined || (!isTemplated(written) && /[,:]/.test(written));
    const name = isRequirement ? readRoleRequirement(role, scan) : written;
    if (name === undefined) continue;
    const parameters = yamlPairs(role).filter(({ key }) => !TASK_KEYWORDS.has(key) && key !== 'role');
    const options = optionsOfPairs([...parameters, ...yamlPairs(yamlAt(role, 'vars'))], file);
    const site = { file, line: role.line };
    scan.mentions.push({
      type: 'role',
      name,
      ...(name === written && namedBy(node, source)),
      ...site,
      options,
      collections,
    });
    scan.references.push({ ...site, kind: 'role', target: name, hints: [], collections, defaults });
  }
}

export function addVariables(pairs: YamlPair[], scan: AnsibleFile): void {
  for (const option of optionsOfPairs(pairs, scan.file)) scan.variables.push(option);
}

function isEmpty(node: YamlNode): boolean {
  return node.type === 'scalar' ? !node.value : (node.type === 'map' ? node.pairs : node.items).length === 0;
}

/** Reports what is in the place of a list of mappings, and is not one. */
function mappingsIn(list: YamlNode | undefined, what: 'plays' | 'tasks', scan: AnsibleFile): YamlNode[] {
  if (!list) return [];
  const other = (list.type === 'list' ? list.items.filter(({ type }) => type !== 'map') : [list]).find(
    (node) => !isEmpty(node),
  );
  if (other) {
    const reason = `This is not a list of ${what}, so it was not read. Each of the ${what} starts with a dash.`;
    scan.unread.push({ file: scan.file, line: other.line, reason });
  }
  return yamlItems(list).filter(({ type }) => type === 'map');
}

/** Reads the keywords that plays, blocks and tasks share. */
function enter(item: YamlNode, { scan, source }: TaskReader, outer: Context): Context {
  const { file } = scan;
  const collections = [...collectionsIn(item), ...outer.collections];
  let { defaults } = outer;
  scan.language.steps.push({ node: item, given: [] });
  for (const keyword of yamlPairs(item)) {
    const { key, line, value, shared } = keyword;
    const type = PLUGIN_KEYWORDS.get(key);
    if (type && value.type === 'scalar' && value.value) {
      scan.mentions.push({ type, name: value.value, ...namedBy(value, source), line, options: [], collections });
    } else if (key.startsWith('with_')) {
      const nameSpan = keySpanOf(keyword, source, 'with_'.length);
      scan.mentions.push({
        type: 'lookup',
        name: key.slice('with_'.length),
        file,
        line,
        nameSpan,
        shared,
        options: [],
      });
    } else if (REMOVED_KEYWORD.test(key)) {
      scan.mentions.push({ type: 'keyword', name: key, file, line, options: [] });
    } else if (key === 'vars') {
      addVariables(yamlPairs(value), scan);
    } else if (key === 'module_defaults') {
      for (const pair of [value, ...yamlItems(value)].flatMap(yamlPairs)) {
        const mention = defaultsMention(pair, source, collections);
        scan.mentions.push(mention);
        const isGroup = mention.type === 'group';
        const options = mention.options.map((option): Option => ({
          ...option,
          shared: true,
          ...(isGroup && { ofGroup: true }),
        }));
        defaults = [...defaults, { name: mention.name, isGroup, options }];
      }
    }
  }
  return { collections, defaults };
}

function defaultsMention(pair: YamlPair, source: Source, collections: string[]): Mention {
  const name = pair.key.replace(/^group\//, '');
  return {
    type: name === pair.key ? 'modules' : 'group',
    name,
    file: source.file,
    line: pair.line,
    nameSpan: keySpanOf(pair, source, pair.key.length - name.length),
    shape: shapeOf(pair.value),
    shared: pair.shared ?? pair.value.shared,
    options: optionsOfPairs(yamlPairs(pair.value), source.file),
    collections,
    // The tasks may set what is missing here.
    open: true,
    onlyDefaults: true,
  };
}

function readTask(task: YamlNode, reader: TaskReader, context: Context): void {
  const { scan, source } = reader;
  const calls = callsOf(task, source);
  // The old `include` took variables as keys of the task.
  const include = calls.find(({ name }) => name === 'include');
  const extra = include ? undefined : calls[yamlAt(task, 'block') ? 0 : 1];
  if (extra) {
    const reason = 'This task has more than one key that is not a keyword, so its module is not certain.';
    scan.unread.push({ file: scan.file, line: extra.line, reason });
  }
  for (const call of include ? [include] : calls) readCall(call, task, reader, context);
}

function readCall(call: Call, task: YamlNode, { scan, source }: TaskReader, context: Context): void {
  const { file } = scan;
  const { name, line, nameSpan } = call;
  const { collections, defaults } = context;
  if (!NAME.test(name)) {
    const reason = isTemplated(name)
      ? "This task's module is known only at run time."
      : 'This is not the name of a module.';
    scan.unread.push({ file, line, reason });
    return;
  }
  const given = [...call.given, yamlAt(task, 'args')].filter((node) => node !== undefined);
  const step = scan.language.steps.at(-1);
  if (step?.node === task) Object.assign(step, { module: withoutCorePrefix(name), given });
  const options = given.flatMap((node) =>
    node.type === 'scalar' ? optionsOfText(node, source) : optionsOfPairs(yamlPairs(node), file),
  );

  const reference = referenceOf(name, given, task, { file, line, collections, defaults });
  if (reference) scan.references.push(reference);
  if (reference?.kind === 'role') {
    const { target } = reference;
    const role = options.find(({ path }) => path === 'name' || path === 'role');
    const written = role?.valueSpan;
    const found = written ? source.text.slice(written.start, written.end).indexOf(target) : -1;
    const span =
      written && found !== -1
        ? { start: written.start + found, end: written.start + found + target.length }
        : undefined;
    const at = { file, line: role?.line ?? line, nameSpan: span, shared: role?.shared };
    scan.mentions.push({ type: 'role', name: target, ...at, options: [], collections });
    return;
  }

  const holder = given.find((node) => !isEmpty(node)) ?? given[0];
  const mention: Mention = {
    type: 'modules',
    name,
    file,
    line,
    nameSpan,
    shape: holder && shapeOf(holder),
    shared: call.shared ?? holder?.shared,
    options,
    collections,
    ...(defaults.length > 0 && { defaults }),
  };
  if (given.some((node) => /(?:^|\s)\{\{/.test((yamlText(node) ?? '').replace(/"[^"]*"|'[^']*'/g, ''))))
    mention.open = true;
  scan.mentions.push(mention);
  const variable = yamlText(task, 'register');
  const loops = yamlPairs(task).some(({ key }) => key === 'loop' || key.startsWith('with_'));
  if (variable) scan.registrations.push({ variable, mention, from: task.end, taskStart: task.start, loops });
}

function callsOf(task: YamlNode, source: Source): Call[] {
  const calls = moduleKeys(task).map((pair): Call => {
    const { key, line, shared, value } = pair;
    return { name: key, line, nameSpan: keySpanOf(pair, source), shared, given: [value] };
  });
  const action = yamlPairs(task).findLast(({ key }) => ACTION_KEYS.includes(key))?.value;
  if (!action) return calls;

  const command = yamlAt(action, 'module') ?? action;
  if (command.type !== 'scalar') return [{ name: '', line: command.line, given: [] }, ...calls];
  const { 1: name = '', 0: lead = '' } = /^\s*(?:module=)?(\S*)/.exec(command.value ?? '') ?? [];
  const nameSpan = source.within(command)(lead.length - name.length, lead.length).span;
  const given =
    action.type === 'map'
      ? [{ ...action, pairs: action.pairs.filter(({ key }) => key !== 'module' && key !== 'args') }]
      : [];
  const args = yamlAt(action, 'args');
  const call = { name, line: command.line, nameSpan, shared: command.shared };
  return [{ ...call, given: [...given, command, ...(args ? [args] : [])] }, ...calls];
}
