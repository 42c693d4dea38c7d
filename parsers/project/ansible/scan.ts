/** Tells what kind of Ansible file a text is, and reads it as that. */

import { parseYaml, yamlAt, YamlError, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import { folderOf, nameOf } from '../paths.ts';
import { emptyScan, type AnsibleFile } from './ansible-file.ts';
import { mentionsInConfig, mentionsInInventory } from './config.ts';
import { optionsOfPairs, sourceOf } from './options.ts';
import {
  isRequirements,
  readExecutionEnvironment,
  readManifest,
  readPipLine,
  readRequirements,
} from './requirements.ts';
import { addVariables, collectionsIn, isPlay, looksLikeTasks, readRoles, readTasks, type TaskReader } from './tasks.ts';
import { mentionsInTemplate, mentionsInYaml } from './templating.ts';

type FileKind = 'yaml' | 'template' | 'config' | 'inventory' | 'pip';

export const ROLE_RECEIPT = 'meta/.galaxy_install_info';

/** The innermost folder of these that a file is in says what it is for. */
const PURPOSES = new Set([
  'tasks',
  'handlers',
  'vars',
  'defaults',
  'group_vars',
  'host_vars',
  'meta',
  'templates',
  'files',
  'playbooks',
]);
const VARIABLE_FOLDERS = ['vars', 'defaults', 'group_vars', 'host_vars'];
/** Ansible also takes these with no extension, or as JSON. */
const ROLE_ENTRY = /(?:^|\/)roles\/[^/]+\/(?:tasks|handlers|defaults|vars)\/main(?:\.json)?$/;
const INVENTORY = /(?:^|\/)(?:(?:hosts|inventory|inventories)(?:\/[\w/-]+)?|production|staging)$|\.ini$/;
const SURELY_ANSIBLE = /^(?:[ \t]{0,4}-[ \t]+(?:name|hosts|block|import_playbook):|collections:|\$ANSIBLE_VAULT)/m;

function purposeOf(file: string): string | undefined {
  const folders = folderOf(file).split('/');
  return folders.findLast((folder, index) => PURPOSES.has(folder) && folders[index - 1] !== 'roles');
}

function kindOf(file: string): FileKind | undefined {
  const name = nameOf(file);
  const purpose = purposeOf(file);
  if (file.endsWith(ROLE_RECEIPT) || name === 'MANIFEST.json') return 'yaml';
  if (name.startsWith('.')) return undefined;
  if (/\.(?:j2|jinja2?)$/.test(name) || (purpose === 'templates' && /(?:^|\/)roles\//.test(file))) return 'template';
  if (purpose === 'files' || purpose === 'templates') return undefined;
  if (name === 'ansible.cfg') return 'config';
  if (/\.ya?ml$/i.test(name) || ROLE_ENTRY.test(file)) return 'yaml';
  if (/^(?:group|host)_vars$/.test(purpose ?? '') && name.endsWith('.json')) return 'yaml';
  if (purpose && VARIABLE_FOLDERS.includes(purpose) && !/\.(?:md|rst|txt|json)$|^README/.test(name)) return 'yaml';
  if (/requirements.*\.(?:txt|in)$/.test(name)) return 'pip';
  return INVENTORY.test(file) ? 'inventory' : undefined;
}

export function isAnsibleFile(file: string): boolean {
  return kindOf(file) !== undefined;
}

/** Throws a `RelnotesError` where a file that is Ansible's cannot be read. Other tools' YAML gives an empty scan. */
export function scanAnsibleFile(file: string, text: string): AnsibleFile {
  const scan = emptyScan(file);
  const kind = kindOf(file);
  if (text.startsWith('$ANSIBLE_VAULT')) scan.unread.push({ file, reason: 'It is encrypted with Ansible Vault.' });
  else if (kind === 'template') scan.mentions = mentionsInTemplate(file, text);
  else if (kind === 'config') scan.mentions = mentionsInConfig(file, text);
  else if (kind === 'inventory') scan.mentions = mentionsInInventory(file, text);
  else if (kind === 'pip') text.split('\n').forEach((line, index) => readPipLine(line, index + 1, scan));
  else
    for (const root of documentsOf(file, text))
      readDocument(root, { scan, source: sourceOf(file, text), registered: new Map() });
  return scan;
}

function documentsOf(file: string, text: string): YamlNode[] {
  try {
    return parseYaml(text);
  } catch (error) {
    const isAnsible =
      purposeOf(file) ?? /^(?:requirements|galaxy|execution-environment|site|MANIFEST)\./.test(nameOf(file));
    if (isAnsible || SURELY_ANSIBLE.test(text) || !(error instanceof YamlError)) throw error;
    return [];
  }
}

function readDocument(root: YamlNode, reader: TaskReader): void {
  const { scan } = reader;
  const { file } = scan;
  const name = nameOf(file).replace(/\.ya?ml$/i, '');
  const purpose = purposeOf(file) ?? '';
  const holdsVariables = VARIABLE_FOLDERS.includes(purpose);
  const items = yamlItems(root);
  const holdsTasks = purpose === 'tasks' || purpose === 'handlers';

  if (name === 'MANIFEST.json') readManifest(yamlAt(root, 'collection_info'), scan, true);
  else if (file.endsWith(ROLE_RECEIPT)) readRoleReceipt(root, scan);
  else if (name === 'galaxy' && yamlAt(root, 'namespace')) readManifest(root, scan, false);
  else if (name === 'execution-environment' || yamlAt(root, 'dependencies', 'galaxy'))
    readExecutionEnvironment(root, scan);
  else if (purpose === 'meta' && (name === 'main' || name === 'runtime')) readMeta(root, reader);
  else if (!holdsVariables && isRequirements(root)) readRequirements(root, scan);
  else if (!holdsTasks && isRoleList(name, items)) readRequirements(root, scan);
  else {
    if (holdsTasks || items.some(isPlay) || (!holdsVariables && looksLikeTasks(items))) readTasks(items, reader);
    else if (holdsVariables || /vars|config/.test(name)) addVariables(yamlPairs(root), scan);
    if (!holdsVariables) readInventorySource(root, scan);
    scan.mentions = scan.mentions.concat(mentionsInYaml(root, reader.source, reader.registered));
  }
}

function isRoleList(name: string, items: YamlNode[]): boolean {
  const isRole = (item: YamlNode): boolean =>
    yamlPairs(item).every(({ key }) => /^(?:src|name|role|version|scm|include)$/.test(key));
  return /requirements|roles/.test(name) && items.length > 0 && items.every(isRole);
}

function readRoleReceipt(root: YamlNode, scan: AnsibleFile): void {
  const folder = folderOf(folderOf(scan.file));
  scan.manifest = { type: 'role', name: nameOf(folder), version: yamlText(root, 'version'), folder, installed: true };
}

/** A role's `meta/main.yml`, or a collection's `meta/runtime.yml`. */
function readMeta(root: YamlNode, reader: TaskReader): void {
  const { scan } = reader;
  scan.roleCollections = collectionsIn(root);
  readRoles(yamlItems(yamlAt(root, 'dependencies')), reader, scan.roleCollections);
  const minimum = yamlAt(root, 'galaxy_info', 'min_ansible_version');
  const node = minimum ?? yamlAt(root, 'requires_ansible');
  const text = yamlText(node);
  if (node && text)
    scan.requires.push({
      file: scan.file,
      line: node.line,
      name: 'ansible-core',
      constraint: minimum ? `>=${text}` : text,
    });
}

function readInventorySource(root: YamlNode, scan: AnsibleFile): void {
  const { file } = scan;
  const plugin = yamlAt(root, 'plugin');
  const name = yamlText(plugin);
  if (!plugin || !name) return;
  const options = optionsOfPairs(
    yamlPairs(root).filter(({ key }) => key !== 'plugin'),
    file,
  );
  scan.mentions.push({ type: 'inventory', name, file, line: plugin.line, options });
}
