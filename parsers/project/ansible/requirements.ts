/** The files in which a project says what it needs. */

import { galaxyAddress, isCollectionName } from '../../galaxy-address.ts';
import { parseYaml, yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import type { Site } from '../model.ts';
import { folderOf, nameOf } from '../paths.ts';
import { isConstraint, isPlainName, withoutCredentials } from '../reportable.ts';
import { repositoryOf } from '../repository.ts';
import type { AnsibleFile, Declaration } from './ansible-file.ts';
import { pipRequirement } from './pip.ts';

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
    declare('collection', collectionIn(entry), siteOf(entry), scan);
  }
  for (const entry of yamlItems(yamlAt(root, 'roles') ?? root)) {
    if (!yamlAt(entry, 'include')) declare('role', roleIn(entry), siteOf(entry), scan);
  }
}

/** Gives the name that the role is installed under. */
export function readRoleRequirement(entry: YamlNode, scan: AnsibleFile): string | undefined {
  return declare('role', roleIn(entry), { file: scan.file, line: entry.line }, scan);
}

function declare(
  type: Declaration['type'],
  declared: Declared | undefined,
  site: Site,
  scan: AnsibleFile,
): string | undefined {
  if (!declared || !isPlainName(declared.name)) {
    scan.unread.push({ ...site, reason: `This requirement does not say which ${type} it is.` });
    return undefined;
  }
  const { name, address, constraint, ref } = declared;
  const isReadable = (!constraint || isConstraint(constraint)) && (!ref || isPlainName(ref) || isConstraint(ref));
  if (!isReadable) scan.unread.push({ ...site, reason: `The version of ${name} is not a version, a range or a tag.` });
  scan.declarations.push({ ...site, type, name, address, ...(isReadable && { constraint, ref }) });
  return name;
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

  const location = withoutCredentials(source ?? name);
  const [, namespace, collection, packed] = TARBALL.exec(nameOf(withoutQuery(location)).slice(0, 300)) ?? [];
  if (packed) return { name: `${namespace}.${collection}`, constraint: packed };

  const [url = '', ref = version] = location.split(',');
  const repository = repositoryOf(url);
  const folders = withoutQuery(url)
    .split(/[/#]/)
    .filter((part) => part !== '');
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
  const written = withoutCredentials(yamlText(entry) ?? yamlText(entry, 'src') ?? given ?? '');
  const [source, ref = yamlText(entry, 'version'), alias] = written.split(',').map((part) => part.trim());
  const name = alias ?? (given && isPlainName(given) ? given : undefined);
  if (!source) return undefined;
  const repository = repositoryOf(source);
  return {
    name: name ?? nameOf(repository?.name ?? withoutQuery(source)),
    ref: ref || undefined,
    address: repository?.address,
  };
}

function withoutQuery(address: string): string {
  return address.replace(/\?.*/s, '');
}

/** `galaxy.yml`, or the `collection_info` of a `MANIFEST.json`. */
export function readManifest(info: YamlNode | undefined, scan: AnsibleFile, installed: boolean): void {
  const { file } = scan;
  const name = `${yamlText(info, 'namespace') ?? ''}.${yamlText(info, 'name') ?? ''}`;
  if (!isCollectionName(name)) return;
  scan.manifest = { type: 'collection', name, version: yamlText(info, 'version'), folder: folderOf(file), installed };
  if (installed) return;
  for (const { key, line, value } of yamlPairs(yamlAt(info, 'dependencies'))) {
    declare(
      'collection',
      isCollectionName(key) ? { name: key, constraint: yamlText(value) } : undefined,
      { file, line },
      scan,
    );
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
  const { name, constraint } = pipRequirement(text) ?? {};
  if (name === 'ansible-core' && constraint) requireCore(constraint, line, scan);
}

export function requireCore(constraint: string, line: number, scan: AnsibleFile): void {
  if (isConstraint(constraint)) scan.requires.push({ file: scan.file, line, name: 'ansible-core', constraint });
}
