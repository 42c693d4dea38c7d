/** The collections and roles that a project's Ansible files depend on. */

import type { Dependency, Installed, ScanResult, Option, Scope } from '../model.ts';
import { folderOf, isInside } from '../paths.ts';
import { isCollectionName, type AnsibleFile, type Declaration, type Mention } from './ansible-file.ts';
import { isBuiltIn } from './core.ts';

export interface AnsibleScan extends ScanResult {
  /** Which collection these belong to depends on what each collection holds. */
  shortNames: Mention[];
}

type Manifest = NonNullable<AnsibleFile['manifest']>;

const QUALIFIED = /^([a-z_]\w*\.[a-z_]\w*)\.(\w[\w.]*)$/i;
const PLUGIN_FILE = /(?:^|\/)(?:library|(?:[a-z]+)_plugins|plugins\/[a-z]+)\/(?:[^/]+\/)*_?(\w+)(?:\.\w+)?$/;
const CORE_COLLECTIONS = ['ansible.builtin', 'ansible.legacy'];
/** `collections:` does not apply to these. */
const JINJA_TYPES = ['lookup', 'filter', 'test'];

/** The dependencies found so far. Each has one scope, as a project has one copy of a collection or role. */
interface Ledger {
  all: ReadonlyMap<string, Dependency>;
  entryOf(type: Declaration['type'], name: string): { dependency: Dependency; scope: Scope };
}

/** `paths` are all the files of the project, which may hold plugins of its own. */
export function linkAnsible(scans: AnsibleFile[], paths: string[]): AnsibleScan {
  const declared = new Set(scans.flatMap((scan) => scan.declarations.map(({ name }) => name)));
  const manifests = scans.flatMap((scan) => scan.manifest ?? []);
  const copies = manifests.filter(
    ({ installed, name, folder }) => installed || (declared.has(name) && folder.includes('ansible_collections/')),
  );
  const inCopy = (file: string, type?: Declaration['type']): boolean =>
    copies.some((copy) => (type ?? copy.type) === copy.type && copy.folder !== '' && isInside(copy.folder, file));
  // The tasks of an installed role run as the project's own do, so they count. Its settings are not the project's.
  const files = scans.filter(({ file }) => !inCopy(file, 'collection'));
  const ownFiles = files.filter(({ file }) => !inCopy(file));

  const ledger = createLedger(
    copies,
    manifests.filter((each) => !copies.includes(each)).map(({ name }) => name),
  );
  for (const { type, name, constraint, ref, address, file, line } of files.flatMap((scan) => scan.declarations)) {
    const { dependency, scope } = ledger.entryOf(type, name);
    dependency.declaredAt.push({ file, line });
    dependency.address = address ?? dependency.address;
    if (constraint) scope.constraints.push(constraint);
    scope.ref ??= ref;
  }
  for (const { type, name } of copies) if (type === 'role') ledger.entryOf(type, name);

  const variables = ownFiles.flatMap((scan) => scan.variables);
  const ownPlugins = new Set(
    paths.flatMap((path) => PLUGIN_FILE.exec(inCopy(path, 'collection') ? '' : path)?.[1] ?? []),
  );
  const shortNames = withSearchPaths(files).flatMap((mention) => place(mention, ledger, variables, ownPlugins));
  return {
    dependencies: [...ledger.all.values()],
    requires: ownFiles.flatMap((scan) => scan.requires),
    unread: files.flatMap((scan) => scan.unread),
    shortNames,
  };
}

/** `ownNames` are the collections that the project itself is. */
function createLedger(copies: Manifest[], ownNames: string[]): Ledger {
  const all = new Map<string, Dependency>();
  return {
    all,
    entryOf(type, name) {
      const address = type === 'collection' && isCollectionName(name) ? `galaxy:${name}` : undefined;
      const dependency = all.get(name) ?? { name, type, address, declaredAt: [], scopes: [] };
      const scope = (dependency.scopes[0] ??= { constraints: [], installed: installedCopy(copies, name), uses: [] });
      if (!CORE_COLLECTIONS.includes(name) && !ownNames.includes(name)) all.set(name, dependency);
      return { dependency, scope };
    },
  };
}

/** Makes a mention a use of its dependency. Returns it where it is a short name that may be a collection's. */
function place(mention: Mention, ledger: Ledger, variables: Option[], ownPlugins: ReadonlySet<string>): Mention[] {
  const { type, name, collections = [] } = mention;
  const [, collection, short] = QUALIFIED.exec(name) ?? [];
  if (collection && short) {
    ledger.entryOf('collection', collection).scope.uses.push({ ...withVariables(mention, variables), name: short });
  } else if (type === 'role' && ledger.all.get(name)?.type === 'role') {
    ledger.entryOf('role', name).scope.uses.push(withVariables(mention, variables));
  } else if (/^\w+$/.test(name)) {
    for (const listed of collections) ledger.entryOf('collection', listed);
    const isOwn = type === 'role' || type === 'group' || isBuiltIn(type, name) || ownPlugins.has(name);
    if (!isOwn) return [mention];
    if (collections.length > 0) return [{ ...withVariables(mention, variables), listedOnly: true }];
  }
  return [];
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
  if (mention.type !== 'role') return mention;
  return { ...mention, options: mention.options.length === 0 ? variables : [...mention.options, ...variables] };
}

function installedCopy(copies: Manifest[], name: string): Installed | undefined {
  const { version, folder } = copies.find((copy) => copy.name === name) ?? {};
  return version === undefined ? undefined : { version, folder, basis: `installed in ${folder || 'this folder'}` };
}
