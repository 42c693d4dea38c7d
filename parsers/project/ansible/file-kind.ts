/** Guesses what a file is, for those that nothing in the project refers to. */

import { parseYaml, yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import { folderOf, nameOf } from '../paths.ts';
import { isBuiltIn, PLAY_KEYWORDS } from './core.ts';
import { isPlaybookImport, moduleKeys, PLAY_LISTS } from './tasks.ts';

export const ROLE_RECEIPT = 'meta/.galaxy_install_info';

const VARIABLE_FOLDERS = ['vars', 'defaults', 'group_vars', 'host_vars'];
/** The innermost folder of these that a file is in says what it is for. */
const PURPOSES = new Set([...VARIABLE_FOLDERS, 'tasks', 'handlers', 'meta', 'templates', 'files', 'playbooks']);
/** Ansible also takes these with no extension, or as JSON. */
const ROLE_ENTRY = /(?:^|\/)roles\/[^/]+\/(?:tasks|handlers|defaults|vars)\/main(?:\.json)?$/;
/** A file that is named after a host may have dots, and one in a host's folder may not. */
const INVENTORY_VARIABLES = /(?:^|\/)(?:group|host)_vars\/(?:[^/]+|(?:[^/]+\/)+(?:[^/.]+|[^/]+\.json))$/;
const NOT_VARIABLES = /\.(?:md|rst|txt|py|pyc|sh|bak|orig|swp|example|sample|dist|gpg)$|~$|^README/;
const INVENTORY = /(?:^|\/)(?:(?:hosts|inventory|inventories)(?:\/[\w/-]+)?|production|staging)$|\.ini$/;
const QUALIFIED = /^\w+\.\w+\.\w/;
/** Ansible's files are lists of mappings, or start with one of these keys. */
const ANSIBLE_START =
  /^(?:[ \t]{0,4}-[ \t]+(?:name|hosts|block|import_playbook):|-[ \t]+[\w.]+:|(?:collections|roles|plugin|all):)/m;
/** Of Terraform, Helm, Jinja and the shell. */
const TEMPLATE_SYNTAX = /[%$]\{|\{%|\{\{-|\{\{ *[.$]|^\s*\{\{/m;
/** What a role copies to a host. */
const ROLE_PAYLOAD = /(?:^|\/)roles\/[^/]+\/(?:files|templates)\//;
const REQUIREMENTS_NAME = /(?:requirements[^/]*|(?:^|\/)(?:requirements\/[^/]+|galaxy|execution-environment))\.ya?ml$/i;
const REQUIREMENTS_KEY = /^[ \t{"-]*(?:collections|roles|src|name|dependencies|namespace)"?:/m;
/** A list of collections, or the settings of a collection's inventory plugin. */
const NAMES_COLLECTION = /^(?:collections:(?:\s|#.*\n)*[-[][\s{]*(?:name: *)?["']?\w+\.\w|plugin: *["']?\w+\.\w+\.\w)/m;
const PLAY_KEY = /\b(?:hosts|import_playbook)["']?\s*:/;
/** For text that does not parse. */
const BROKEN_PLAY = [/^(?:- | {2})hosts:/m, /^(?:- | {2})(?:(?:pre_|post_)?tasks|roles):/m];

export function purposeOf(file: string): string | undefined {
  const folders = folderOf(file).split('/');
  return folders.findLast((folder, index) => PURPOSES.has(folder) && folders[index - 1] !== 'roles');
}

export function holdsVariables(file: string): boolean {
  return VARIABLE_FOLDERS.includes(purposeOf(file) ?? '');
}

export function formatOf(file: string): 'yaml' | 'template' | 'config' | 'inventory' | 'pip' | undefined {
  const name = nameOf(file);
  if (file.endsWith(ROLE_RECEIPT) || name === 'MANIFEST.json') return 'yaml';
  if (name.startsWith('.')) return undefined;
  const purpose = purposeOf(file);
  if (/\.(?:j2|jinja2?)$/.test(name) || (purpose === 'templates' && /(?:^|\/)roles\//.test(file))) return 'template';
  if (purpose === 'files' || purpose === 'templates') return undefined;
  if (name === 'ansible.cfg') return 'config';
  if (/\.ya?ml$/i.test(name) || ROLE_ENTRY.test(file)) return 'yaml';
  if (INVENTORY_VARIABLES.test(file)) return NOT_VARIABLES.test(name) ? undefined : 'yaml';
  if (/requirements.*\.(?:txt|in)$/.test(name)) return 'pip';
  return INVENTORY.test(file) ? 'inventory' : undefined;
}

/** A hidden folder is mostly other tools' settings, so only what has a name or place of Ansible's own is taken on trust. */
export function isOrdinaryWhenHidden(file: string): boolean {
  const isMeantForInstall = file.endsWith(ROLE_RECEIPT) || nameOf(file) === 'MANIFEST.json';
  return (
    isMeantForInstall ||
    /(?:^|\/)(?:(?:group|host)_vars|roles\/[^/]+\/(?:tasks|handlers|meta))\//.test(file) ||
    /^(?:config|pip)$/.test(formatOf(file) ?? '')
  );
}

/** Whether to look into a file for a playbook or requirements, although its name or place speaks against that. */
export function mayBeStray(file: string, isOrdinary: boolean): boolean {
  // A playbook may be named `staging`, as an inventory often is.
  if (isOrdinary && formatOf(file) !== 'inventory') return false;
  return /\.(?:ya?ml|json)$|^[^.]+$/i.test(nameOf(file)) && !ROLE_PAYLOAD.test(file);
}

/** What such a file plainly is. Nearly all are something else, and are told without being parsed. */
export function strayKind(file: string, whole: string): 'playbook' | 'settings' | undefined {
  const text = whole.replace(/^\ufeff/, '');
  const isTemplate = purposeOf(file) === 'templates' && /\{[{%]/.test(text);
  const isSettings = REQUIREMENTS_NAME.test(file)
    ? REQUIREMENTS_KEY.test(text)
    : /\.ya?ml$/i.test(file) && NAMES_COLLECTION.test(text);
  if (isSettings && !isTemplate) return 'settings';
  // The first line that is no comment starts a list.
  if (!/^[-[]/.test(/^[ \t]*(?!---|%)([^\s#])/m.exec(text)?.[1] ?? '') || !PLAY_KEY.test(text)) return undefined;
  try {
    return yamlItems(parseYaml(text)[0]).some(isPlainlyPlay) ? 'playbook' : undefined;
  } catch {
    return !isTemplate && BROKEN_PLAY.every((key) => key.test(text)) ? 'playbook' : undefined;
  }
}

/** Data about machines may have `hosts` and `roles` too, but has other keys beside them. */
function isPlainlyPlay(play: YamlNode): boolean {
  if (isPlaybookImport(play)) return true;
  if (!yamlAt(play, 'hosts')) return false;
  const hasTasks = PLAY_LISTS.some((key) => looksLikeTasks(yamlAt(play, key)));
  const hasSteps = [...PLAY_LISTS, 'roles'].some((key) => yamlAt(play, key));
  return hasTasks || (hasSteps && yamlPairs(play).every(({ key }) => PLAY_KEYWORDS.has(key)));
}

/** Whether YAML that fails at `line` is another tool's template, which is not meant to parse as it stands. */
export function isForeignTemplate(file: string, text: string, line: number): boolean {
  if (purposeOf(file) !== undefined || ANSIBLE_START.test(text)) return false;
  const upToError = text.split('\n', line).filter((each) => each.trim() !== '');
  return TEMPLATE_SYNTAX.test(upToError.slice(-2).join('\n'));
}

/** A play that lacks its dash counts, so that it is reported. */
export function looksLikePlaybook(root: YamlNode): boolean {
  const hasTasks = (play: YamlNode): boolean => PLAY_LISTS.some((key) => looksLikeTasks(yamlAt(play, key)));
  if (root.type === 'map') return yamlAt(root, 'hosts') !== undefined && (hasTasks(root) || !!yamlAt(root, 'roles'));
  return yamlItems(root).some((play) => {
    if (!yamlAt(play, 'hosts')) return isPlaybookImport(play) || hasTasks(play);
    return yamlPairs(play).some(
      ({ key, value }) =>
        [...PLAY_LISTS, 'roles', 'become', 'gather_facts', 'vars', 'vars_files'].includes(key) ||
        yamlItems(value).some((item) => item.type === 'map' && moduleKeys(item).length === 1) ||
        key === 'role',
    );
  });
}

/** For a list outside a `tasks` folder, which may as well be data. */
export function looksLikeTasks(list: YamlNode | undefined): boolean {
  const items = yamlItems(list);
  if (
    items.some(
      (item) =>
        yamlText(item, 'name') &&
        moduleKeys(item).some(({ key, value }) => QUALIFIED.test(key) && value.type === 'map'),
    )
  )
    return true;
  return items.every((item) => item.type === 'map' && moduleKeys(item).length <= 1) && items.some(looksLikeTask);
}

/** Other tools keep mappings in folders named `tasks`, and Ansible's lack only their dashes. */
export function looksLikeTaskWithoutDash(file: string, root: YamlNode, inTaskFolder: boolean): boolean {
  const keys = moduleKeys(root).map(({ key }) => key);
  const isNamed = yamlText(root, 'name') !== undefined;
  if (!inTaskFolder) return isNamed && keys.length > 0 && keys.every((key) => QUALIFIED.test(key));
  const isModule = (key: string): boolean => QUALIFIED.test(key) || isBuiltIn('modules', key);
  return (
    /^main\b/.test(nameOf(file)) || keys.length === 1 || (keys.some(isModule) && (isNamed || keys.every(isModule)))
  );
}

function looksLikeTask(task: YamlNode): boolean {
  if (['block', 'local_action', 'register', 'when'].some((key) => yamlAt(task, key))) return true;
  const isNamed = yamlText(task, 'name') !== undefined;
  return moduleKeys(task).some(
    ({ key, value }) =>
      QUALIFIED.test(key) || isBuiltIn('modules', key) || (isNamed && key.includes('_') && value.type === 'map'),
  );
}

/** The role that a file belongs to, if it is in a folder that roles have. */
export function roleFolderOf(file: string): string | undefined {
  const inRoles = /^(?:.*\/)?roles\/[^/]+(?=\/(?:tasks|handlers|meta|vars|defaults|templates)\/)/.exec(file);
  const elsewhere = inRoles ? null : /^(?:(.*)\/)?(?:tasks|handlers|meta)\//.exec(file);
  return elsewhere ? (elsewhere[1] ?? '') : inRoles?.[0];
}
