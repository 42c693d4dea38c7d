/** Guesses what a file is, for those that nothing in the project refers to. */

import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import { folderOf, nameOf } from '../paths.ts';
import { isBuiltIn } from './core.ts';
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
