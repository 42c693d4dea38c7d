/** Reads one Ansible file. */

import { parseYaml, yamlAt, YamlError, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import { folderOf, nameOf } from '../paths.ts';
import { emptyScan, type AnsibleFile } from './ansible-file.ts';
import { readConfig, readIniInventory } from './config.ts';
import {
  formatOf,
  holdsVariables,
  isForeignTemplate,
  looksLikePlaybook,
  looksLikeTasks,
  looksLikeTaskWithoutDash,
  purposeOf,
  ROLE_RECEIPT,
} from './file-kind.ts';
import { isYamlInventory } from './language/inventory.ts';
import { optionsOfPairs, shapeOf } from './options.ts';
import {
  isRequirements,
  readExecutionEnvironment,
  readManifest,
  readPipLine,
  readRequirements,
  requireCore,
} from './requirements.ts';
import { namedBy, sourceOf } from './source.ts';
import { addVariables, collectionsIn, readPlaybook, readRoles, readTasks, type TaskReader } from './tasks.ts';
import { readTemplate, readYamlExpressions } from './templating.ts';

/** What a reference says that a file is. `candidate` is for one that a name known only at run time may lead to. */
export type ReadAs = 'tasks' | 'playbook' | 'variables' | 'template' | 'meta' | 'candidate';

export function isAnsibleFile(file: string): boolean {
  return formatOf(file) !== undefined;
}

/** Without `readAs`, the file's name and shape decide, and other tools' YAML gives a scan with no `kind`. */
export function scanAnsibleFile(file: string, text: string, readAs?: ReadAs): AnsibleFile {
  const scan = emptyScan(file, text);
  const source = sourceOf(file, text);
  const format = readAs === 'template' ? readAs : readAs ? 'yaml' : formatOf(file);
  if (/^\ufeff?\$ANSIBLE_VAULT/.test(text)) {
    scan.unread.push({ file, reason: 'It is encrypted with Ansible Vault.' });
  } else if (format === 'template') {
    scan.kind = scan.language.kind = 'template';
    readTemplate(source, scan);
  } else if (format === 'config') {
    scan.kind = 'settings';
    scan.language.kind = 'config';
    readConfig(source, scan);
  } else if (format === 'inventory') {
    scan.language.kind = 'ini-inventory';
    readIniInventory(source, scan);
  } else if (format === 'pip') {
    text.split('\n').forEach((line, index) => readPipLine(line, index + 1, scan));
  } else {
    try {
      for (const root of parseYaml(text)) readDocument(root, { scan, source }, readAs);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      const { line, message } = error;
      if (readAs || !isForeignTemplate(file, text, line ?? 0)) scan.unread.push({ file, line, reason: message });
    }
  }
  return scan;
}

function readDocument(root: YamlNode, reader: TaskReader, readAs: ReadAs | undefined): void {
  const { scan, source } = reader;
  if (!readAs && readManifestOrRequirements(root, scan)) {
    scan.kind = 'settings';
    return;
  }
  const kind = readAs === 'candidate' ? kindByShape(root) : (readAs ?? guessKind(scan.file, root));
  scan.kind ??= kind;
  if (kind === 'playbook') readPlaybook(root, reader);
  else if (kind === 'tasks') readTasks(root, reader);
  else if (kind === 'meta') readMeta(root, reader);
  else if (kind === 'variables') addVariables(yamlPairs(root), scan);
  else readOtherYaml(root, reader);
  readYamlExpressions(root, source, scan);
  const { language } = scan;
  if (language.steps.length > 0) language.kind = 'steps';
  else if (kind !== 'variables' && isYamlInventory(root)) language.kind = 'inventory';
  else if (scan.variables.length > 0) language.kind = 'variables';
  if (language.kind) language.documents.push(root);
}

function kindByShape(root: YamlNode): AnsibleFile['kind'] {
  if (root.type === 'map') return 'variables';
  if (looksLikePlaybook(root)) return 'playbook';
  return yamlItems(root).every(({ type }) => type === 'map') ? 'tasks' : undefined;
}

function guessKind(file: string, root: YamlNode): AnsibleFile['kind'] {
  const purpose = purposeOf(file);
  const inTaskFolder = purpose === 'tasks' || purpose === 'handlers';
  if (purpose === 'meta' && /^(?:main|runtime)\./.test(nameOf(file))) return 'meta';
  if (root.type === 'map' && holdsVariables(file)) return 'variables';
  if (looksLikePlaybook(root)) return 'playbook';
  if (root.type === 'map') return looksLikeTaskWithoutDash(file, root, inTaskFolder) ? 'tasks' : undefined;
  return inTaskFolder || looksLikeTasks(root) ? 'tasks' : undefined;
}

/** False where the document is neither. */
function readManifestOrRequirements(root: YamlNode, scan: AnsibleFile): boolean {
  const { file } = scan;
  const name = nameOf(file).replace(/\.ya?ml$/i, '');
  const purpose = purposeOf(file);
  if (name === 'MANIFEST.json') readManifest(yamlAt(root, 'collection_info'), scan, true);
  else if (file.endsWith(ROLE_RECEIPT)) readRoleReceipt(root, scan);
  else if (name === 'galaxy' && yamlAt(root, 'namespace')) readManifest(root, scan, false);
  else if (name === 'execution-environment' || yamlAt(root, 'dependencies', 'galaxy'))
    readExecutionEnvironment(root, scan);
  else if (purpose === 'meta' && name === 'main') return false;
  else if (!holdsVariables(file) && isRequirements(root)) readRequirements(root, scan);
  else if (purpose !== 'tasks' && purpose !== 'handlers' && isRoleList(name, root)) readRequirements(root, scan);
  else return false;
  return true;
}

function isRoleList(name: string, root: YamlNode): boolean {
  const items = yamlItems(root);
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
  scan.roleName = yamlText(root, 'galaxy_info', 'role_name');
  readRoles(yamlAt(root, 'dependencies'), reader, scan.roleCollections);
  const minimum = yamlAt(root, 'galaxy_info', 'min_ansible_version');
  const node = minimum ?? yamlAt(root, 'requires_ansible');
  const text = yamlText(node);
  if (node && text) requireCore(minimum ? `>=${text}` : text, node.line, scan);
}

/** It may be an inventory source, or variables that are passed on the command line. */
function readOtherYaml(root: YamlNode, { scan, source }: TaskReader): void {
  if (/vars|config/.test(nameOf(scan.file))) addVariables(yamlPairs(root), scan);
  const plugin = yamlAt(root, 'plugin');
  if (plugin?.type !== 'scalar' || !plugin.value) return;
  const settings = yamlPairs(root).filter(({ key }) => key !== 'plugin');
  const options = optionsOfPairs(settings, scan.file);
  scan.mentions.push({
    type: 'inventory',
    name: plugin.value,
    ...namedBy(plugin, source),
    shape: shapeOf(root),
    options,
  });
}
