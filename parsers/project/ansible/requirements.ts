/** The files in which a project says what it needs. */

import { galaxyAddress } from '../../galaxy-address.ts';
import { parseYaml, yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import type { Site } from '../model.ts';
import { folderOf, nameOf } from '../paths.ts';
import { repositoryOf } from '../repository.ts';
import { isCollectionName, type AnsibleFile, type Declaration } from './ansible-file.ts';

const PIP_CORE = /^\s*ansible[-_](?:core|base)\s*((?:[<>=!~]=?\s*[\w.*]+\s*,?\s*)+)/i;
const TARBALL = /([a-z_]\w*)-([a-z_]\w*)-(\d[\w.+-]*)\.tar\.gz/i;

/** A mapping of `collections` and `roles`, and of nothing else. */
export function isRequirements(root: YamlNode): boolean {
  const pairs = yamlPairs(root);
  return pairs.length > 0 && pairs.every(({ key }) => key === 'collections' || key === 'roles');
}

/** `lineShift` is for YAML that stands inside a string of another file. */
export function readRequirements(root: YamlNode | undefined, scan: AnsibleFile, lineShift = 0): void {
  const siteOf = (entry: YamlNode): Site => ({
    file: scan.file,
    line: (yamlAt(entry, 'version') ?? entry).line + lineShift,
  });
  for (const entry of yamlItems(yamlAt(root, 'collections'))) {
    const declared = collectionIn(entry);
    if (declared) scan.declarations.push({ ...siteOf(entry), type: 'collection', ...declared });
    else scan.unread.push({ ...siteOf(entry), reason: 'This requirement does not say which collection it is.' });
  }
  for (const entry of yamlItems(yamlAt(root, 'roles') ?? root)) {
    const declared = roleIn(entry);
    if (declared) scan.declarations.push({ ...siteOf(entry), type: 'role', ...declared });
  }
}

type Declared = Pick<Declaration, 'name' | 'constraint' | 'ref' | 'address'>;

function collectionIn(entry: YamlNode): Declared | undefined {
  const name = yamlText(entry) ?? yamlText(entry, 'name') ?? '';
  const source = yamlText(entry, 'source');
  const version = yamlText(entry, 'version');
  const type = yamlText(entry, 'type') ?? (isCollectionName(name) ? 'galaxy' : undefined);
  if (type === 'galaxy') {
    const address = source === undefined ? undefined : galaxyAddress(name, source);
    return isCollectionName(name) ? { name, constraint: version, address } : undefined;
  }

  const location = source ?? name;
  const [, namespace, collection, packed] = TARBALL.exec(nameOf(location).slice(0, 300)) ?? [];
  if (packed) return { name: `${namespace}.${collection}`, constraint: packed };

  const [url = '', ref = version] = location.split(',');
  const repository = repositoryOf(url);
  const folders = url.split(/[/#]/).filter((part) => part !== '');
  const candidates = [
    name,
    folders.at(-1)?.replace(/\.git$/, '') ?? '',
    /ansible_collections\/(\w+\/\w+)/.exec(url)?.[1]?.replace('/', '.') ?? '',
  ];
  const known = candidates.find(isCollectionName) ?? repository?.name;
  return known === undefined ? undefined : { name: known, ref, address: repository?.address };
}

function roleIn(entry: YamlNode): Declared | undefined {
  const given = yamlText(entry, 'name') ?? yamlText(entry, 'role');
  const [source, ref = yamlText(entry, 'version'), name = given] =
    (yamlText(entry) ?? yamlText(entry, 'src') ?? given)?.split(',') ?? [];
  if (!source) return undefined;
  const repository = repositoryOf(source);
  return { name: name ?? nameOf(repository?.name ?? source), ref: ref || undefined, address: repository?.address };
}

/** `galaxy.yml`, or the `collection_info` of a `MANIFEST.json`. */
export function readManifest(info: YamlNode | undefined, scan: AnsibleFile, installed: boolean): void {
  const { file } = scan;
  const name = `${yamlText(info, 'namespace') ?? ''}.${yamlText(info, 'name') ?? ''}`;
  if (!isCollectionName(name)) return;
  scan.manifest = { type: 'collection', name, version: yamlText(info, 'version'), folder: folderOf(file), installed };
  if (installed) return;
  for (const { key, line, value } of yamlPairs(yamlAt(info, 'dependencies'))) {
    scan.declarations.push({ file, line, type: 'collection', name: key, constraint: yamlText(value) });
  }
}

/** A file that `dependencies.galaxy` names is found by its shape, as any other is. */
export function readExecutionEnvironment(root: YamlNode, scan: AnsibleFile): void {
  const galaxy = yamlAt(root, 'dependencies', 'galaxy');
  const inline = yamlText(galaxy);
  if (galaxy && inline?.includes('\n')) readRequirements(parseYaml(inline)[0], scan, galaxy.line - 1);
  else readRequirements(galaxy, scan);
  const core = yamlAt(root, 'dependencies', 'ansible_core', 'package_pip');
  if (core) readPipLine(yamlText(core) ?? '', core.line, scan);
}

export function readPipLine(text: string, line: number, scan: AnsibleFile): void {
  const constraint = PIP_CORE.exec(text.slice(0, 200))?.[1]?.trim();
  if (constraint) scan.requires.push({ file: scan.file, line, name: 'ansible-core', constraint });
}
