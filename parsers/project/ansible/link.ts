/** The collections and roles that a project's Ansible files depend on. */

import type { Dependency, Installed, Linked, Option, Scope } from '../model.ts';
import { folderOf, isInside } from '../paths.ts';
import { isCollectionName, type AnsibleFile, type Declaration, type Mention } from './ansible-file.ts';
import { isBuiltIn, isCoreName } from './core.ts';

export interface LinkedAnsible extends Linked {
  /** Which collection these belong to depends on what each collection holds. */
  shortNames: Mention[];
}

type Manifest = NonNullable<AnsibleFile['manifest']>;

const QUALIFIED = /^([a-z_]\w*\.[a-z_]\w*)\.(\w[\w.]*)$/i;
const PLUGIN_FILE = /(?:^|\/)(?:library|(?:[a-z]+)_plugins|plugins\/[a-z]+)\/(?:[^/]+\/)*_?(\w+)(?:\.\w+)?$/;
const CORE_COLLECTIONS = ['ansible.builtin', 'ansible.legacy'];
/** `collections:` does not apply to these. */
const JINJA_TYPES = ['lookup', 'filter', 'test'];

/** `paths` are all the files of the project, which may hold plugins of its own. */
export function linkAnsible(scans: AnsibleFile[], paths: string[]): LinkedAnsible {
  const declared = new Set(scans.flatMap((scan) => scan.declarations.map(({ name }) => name)));
  const manifests = scans.flatMap((scan) => scan.manifest ?? []);
  const copies = manifests.filter(
    ({ installed, name, folder }) => installed || (declared.has(name) && folder.includes('ansible_collections/')),
  );
  const notDependencies = new Set([
    ...CORE_COLLECTIONS,
    ...manifests.filter((each) => !copies.includes(each)).map(({ name }) => name),
  ]);
  const vendored = copies.filter(({ type, folder }) => type === 'collection' && folder !== '');
  const files = scans.filter(({ file }) => !vendored.some(({ folder }) => isInside(folder, file)));

  const dependencies = new Map<string, { dependency: Dependency; scope: Scope }>();
  function entryOf(type: Declaration['type'], name: string): { dependency: Dependency; scope: Scope } {
    const known = dependencies.get(name);
    if (known) return known;
    const scope: Scope = { constraints: [], installed: installedCopy(copies, name), uses: [] };
    const address = type === 'collection' && isCollectionName(name) ? `galaxy:${name}` : undefined;
    const entry = { dependency: { name, type, address, declaredAt: [], scopes: [scope] }, scope };
    if (!notDependencies.has(name)) dependencies.set(name, entry);
    return entry;
  }

  for (const { type, name, constraint, ref, address, file, line } of files.flatMap((scan) => scan.declarations)) {
    const { dependency, scope } = entryOf(type, name);
    dependency.declaredAt.push({ file, line });
    dependency.address = address ?? dependency.address;
    if (constraint) scope.constraints.push(constraint);
    scope.ref ??= ref;
  }
  for (const { type, name } of copies) if (type === 'role') entryOf(type, name);

  const variables = files
    .filter(({ file }) => !copies.some(({ folder }) => isInside(folder, file)))
    .flatMap((scan) => scan.variables);
  const ownPlugins = new Set(paths.flatMap((path) => PLUGIN_FILE.exec(path)?.[1] ?? []));
  const shortNames: Mention[] = [];
  for (const mention of withSearchPaths(files)) {
    const { type, name, collections = [] } = mention;
    const [, collection, short] = QUALIFIED.exec(name) ?? [];
    const use = type === 'role' ? withVariables(mention, variables) : mention;
    if (collection && short) {
      if (!isCoreName(name)) entryOf('collection', collection).scope.uses.push({ ...use, name: short });
    } else if (type === 'role' && dependencies.get(name)?.dependency.type === 'role') {
      entryOf('role', name).scope.uses.push(use);
    } else if (/^\w+$/.test(name)) {
      for (const listed of collections) entryOf('collection', listed);
      const isOwn = type === 'role' || type === 'group' || isBuiltIn(type, name) || ownPlugins.has(name);
      if (!isOwn || collections.length > 0) shortNames.push({ ...use, ...(isOwn && { listedOnly: true }) });
    }
  }
  return {
    dependencies: Array.from(dependencies.values(), ({ dependency }) => dependency),
    requires: files
      .filter(({ file }) => !copies.some(({ folder }) => isInside(folder, file)))
      .flatMap((scan) => scan.requires),
    unread: files.flatMap((scan) => scan.unread),
    shortNames,
  };
}

/** A role's tasks also search the collections of its `meta/main.yml`. */
function withSearchPaths(files: AnsibleFile[]): Mention[] {
  const roles = new Map(
    files.flatMap(({ file, roleCollections }) =>
      roleCollections ? [[folderOf(folderOf(file)), roleCollections]] : [],
    ),
  );
  return files.flatMap(({ file, mentions }) => {
    const ofRole = roles.get(/^(?:(.*)\/)?(?:tasks|handlers)\//.exec(file)?.[1] ?? '') ?? [];
    return mentions.map((mention) => {
      const listed = JINJA_TYPES.includes(mention.type) ? [] : [...(mention.collections ?? []), ...ofRole];
      const collections = listed.filter((name) => isCollectionName(name) && !CORE_COLLECTIONS.includes(name));
      return { ...mention, name: mention.name.replace(/^ansible\.legacy\./, ''), collections };
    });
  });
}

/** A role can read any variable of the project. */
function withVariables(mention: Mention, variables: Option[]): Mention {
  return { ...mention, options: mention.options.length === 0 ? variables : [...mention.options, ...variables] };
}

function installedCopy(copies: Manifest[], name: string): Installed | undefined {
  const { version, folder } = copies.find((copy) => copy.name === name) ?? {};
  return version === undefined ? undefined : { version, folder, basis: `installed in ${folder || 'this folder'}` };
}
