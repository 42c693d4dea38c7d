/** The collections and roles that a project's Ansible files depend on. */

import { isCollectionName } from '../../galaxy-address.ts';
import { groupBy } from '../../grouping.ts';
import { cached, isSameList, rememberingLast } from '../../remember.ts';
import { plural } from '../../wording.ts';
import type { Dependency, Installed, Option, ScanResult, Scope, Unread, Use } from '../model.ts';
import { folderOf, isInside } from '../paths.ts';
import { isPlainName } from '../reportable.ts';
import type { AnsibleFile, Declaration, Mention } from './ansible-file.ts';
import { isBuiltIn, withoutCorePrefix } from './core.ts';
import { roleFolderOf } from './file-kind.ts';
import type { LanguageFile } from './language/language-file.ts';
import { defaultOptions, inheritedDefaults, type Load } from './module-defaults.ts';
import { isTemplated } from './options.ts';
import { resultsRead } from './results.ts';
import type { Router } from './routing.ts';

export interface AnsibleScan extends ScanResult {
  /** Short names with `collections:` in force. Which collection they belong to depends on what each one holds. */
  shortNames: Mention[];
  /** Of core's own plugins and keywords. One under `collections:` may turn out to be a collection's. */
  builtIn: Use[];
  language: LanguageFile[];
}

/** What is known of a project beyond the text of its files. */
export interface Layout {
  /** All its files, among which may be plugins of its own. */
  paths: string[];
  route: Router;
  /** Whether a path may be a copy or a leftover, which must not stand in for a dependency. */
  isAside?(path: string): boolean;
  /** The plugins in the folders that `ansible.cfg` names. */
  plugins?: { type: string; name: string }[];
  /** The names, as written, of the roles that were found. */
  roles?: ReadonlySet<string>;
  /** An included task file searches the `collections:` of what includes it. */
  includes?: { from: string; to: string; collections: string[] }[];
  /** What is loaded inherits the `module_defaults` of what loads it. */
  loads?: Load[];
}

type Manifest = NonNullable<AnsibleFile['manifest']>;

const QUALIFIED = /^([a-z_]\w*\.[a-z_]\w*)\.(\w[\w.]*)$/i;
const PLUGIN_FILE = /(?:^|\/)(?:library|([a-z]+)_plugins|plugins\/([a-z]+))\/(?:[^/]+\/)*_?(\w+)(?:\.\w+)?$/;
const CORE_COLLECTIONS = ['ansible.builtin', 'ansible.legacy'];
/** `collections:` does not apply to these. */
const JINJA_TYPES = ['lookup', 'filter', 'test'];

/** A file that has not changed has the same mentions at the next scan, and most then need no new copy. */
const lastCopy = new WeakMap<Mention, Mention>();

function withOptions(mention: Mention, options: Option[]): Mention {
  const last = lastCopy.get(mention);
  if (last && (last.options === options || isSameList(last.options, options))) return last;
  const { defaults: _defaults, ...copy } = { ...mention, options };
  lastCopy.set(mention, copy);
  return copy;
}

const named = rememberingLast(({ collections: _searched, ...use }: Mention, name: string): Use =>
  name === use.name ? use : { ...use, name, written: use.name },
);

export function linkAnsible(scans: AnsibleFile[], layout: Layout): AnsibleScan {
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
  const ownCollections = manifests
    .filter((each) => !copies.includes(each) && !layout.isAside?.(each.folder))
    .map(({ name }) => name);
  const isForeign = (name: string): boolean => !CORE_COLLECTIONS.includes(name) && !ownCollections.includes(name);

  // A project has one copy of a collection or role, so only another file's tag makes a second scope.
  const dependencies = new Map<string, Dependency>();
  function entryOf(type: Declaration['type'], name: string): { dependency: Dependency; scope: Scope } {
    const address = type === 'collection' && isCollectionName(name) ? `galaxy:${name}` : undefined;
    const dependency = dependencies.get(name) ?? { name, type, address, declaredAt: [], scopes: [] };
    const scope = (dependency.scopes[0] ??= { constraints: [], installed: installedCopy(copies, name), uses: [] });
    if (isForeign(name)) dependencies.set(name, dependency);
    return { dependency, scope };
  }
  for (const { type, name, constraint, ref, address, file, line } of files.flatMap((scan) => scan.declarations)) {
    const { dependency, scope } = entryOf(type, name);
    dependency.declaredAt.push({ file, line });
    dependency.address = address ?? dependency.address;
    if (constraint) scope.constraints.push(constraint);
    if (ref && scope.ref) dependency.scopes.push({ key: file, constraints: [], ref, uses: scope.uses });
    scope.ref ??= ref;
  }
  for (const { type, name } of copies) if (type === 'role') entryOf(type, name);

  const variables = ownFiles.flatMap((scan) => scan.variables);
  const reads = resultsRead(files);
  const inherited = inheritedDefaults(layout.loads ?? []);
  /** With what it has from elsewhere. A task counts once for each set of defaults that it is run with. */
  function complete(mention: Mention, collections: string[] = []): Mention[] {
    const { type, name, file, options: own, onlyDefaults, defaults = [] } = mention;
    // A role can read any variable of the project.
    const more = type === 'role' ? variables : reads.get(mention);
    const options = !more ? own : own.length === 0 ? more : own.concat(more);
    if (type !== 'modules' || onlyDefaults) return [withOptions(mention, options)];
    const ways = inherited(file).map((outer) => [...outer, ...defaults]);
    if (ways.length === 1 && ways[0]?.length === 0) return [withOptions(mention, options)];
    return defaultOptions(ways, name, collections).map((given) => withOptions(mention, options.concat(given)));
  }
  function addUse(collection: string, name: string, mention: Mention): void {
    if (!isForeign(collection)) return;
    for (const use of complete(mention, [collection]))
      entryOf('collection', collection).scope.uses.push(named(use, name));
  }

  const ownPlugins = pluginsOf(layout, (path) => inCopy(path, 'collection'));
  const searchedIn = searchedCollections(files, layout);
  const shortNames: Mention[] = [];
  const builtIn: Use[] = [];
  const unknown: Mention[] = [];
  function place(mention: Mention): void {
    const { type } = mention;
    const name = withoutCorePrefix(mention.name);
    const [, collection, short] = QUALIFIED.exec(name) ?? [];
    if (collection && short) return addUse(collection, short, mention);
    if (type === 'keyword') return void builtIn.push(mention);
    if (isBuiltIn(type, name) && (mention.name.startsWith('ansible.builtin.') || !ownPlugins.has(`${type} ${name}`)))
      for (const use of complete(mention)) builtIn.push(name === mention.name ? use : named(use, name));
    if (type === 'role' && dependencies.get(name)?.type === 'role') {
      entryOf('role', name).scope.uses.push(...complete(mention));
      return;
    }
    const isSearched = name === mention.name && /^\w+$/.test(name) && !JINJA_TYPES.includes(type);
    const listed = isSearched ? [...(mention.collections ?? []), ...searchedIn(mention.file)] : [];
    const collections = [...new Set(listed)].filter((each) => isCollectionName(each) && isForeign(each));
    const isOwn =
      type === 'role'
        ? (layout.roles?.has(name) ?? false)
        : type === 'group' ||
          isBuiltIn(type, name) ||
          (ownPlugins.has(`${type} ${name}`) && !mention.name.startsWith('ansible.builtin.'));
    const route = isOwn ? undefined : layout.route(type, name);
    if (collections.length > 0) {
      for (const each of collections) entryOf('collection', each);
      for (const use of complete(mention, isOwn ? [] : [...collections, ...(route ? [route.collection] : [])]))
        shortNames.push({ ...use, collections, ...(isOwn ? { listedOnly: true } : { fallback: route }) });
    } else if (route) addUse(route.collection, route.name, mention);
    else if (!isOwn) unknown.push(mention);
  }
  for (const { mentions } of files) mentions.forEach(place);

  return {
    dependencies: [...dependencies.values()],
    requires: ownFiles.flatMap((scan) => scan.requires),
    unread: [...files.flatMap((scan) => scan.unread), ...unknownNames(unknown)],
    shortNames,
    builtIn,
    language: files.flatMap(({ language }) => (language.kind ? [language] : [])),
    found:
      dependencies.size > 0 || files.some(({ kind }) => kind === 'playbook' || kind === 'tasks' || kind === 'settings'),
  };
}

/** Each as its type and name. */
function pluginsOf({ paths, plugins = [] }: Layout, isSkipped: (path: string) => boolean): Set<string> {
  const found = new Set(plugins.map(({ type, name }) => `${type} ${name}`));
  for (const path of paths) {
    const [, prefix, folder = prefix, name] = PLUGIN_FILE.exec(path) ?? [];
    if (name && !isSkipped(path)) found.add(`${!folder || folder === 'action' ? 'modules' : folder} ${name}`);
  }
  return found;
}

/** The collections that a file searches after its own: those of its role's `meta/main.yml`, and of what includes it. */
function searchedCollections(files: AnsibleFile[], { includes = [] }: Layout): (file: string) => string[] {
  const ofRoles = new Map(
    files.flatMap(({ file, roleCollections }) =>
      roleCollections ? [[folderOf(folderOf(file)), roleCollections]] : [],
    ),
  );
  const includers = groupBy(includes, ({ to }) => [to]);
  const known = new Map<string, string[]>();
  function search(file: string): string[] {
    const listed: string[] = [];
    const chain = new Set([file]);
    for (const each of chain) {
      listed.push(...(ofRoles.get(roleFolderOf(each) ?? '.') ?? []));
      for (const { from, collections } of includers.get(each) ?? []) {
        listed.push(...collections);
        chain.add(from);
      }
    }
    return [...new Set(listed)];
  }
  return (file) => cached(known, file, () => search(file));
}

/** A plugin of another type that core does not route is the project's own or a Python package's, and no collection's. */
function unknownNames(mentions: Mention[]): Unread[] {
  const reported = mentions.filter(
    ({ type, name }) => ['modules', 'lookup', 'role'].includes(type) && name !== '' && !isTemplated(name),
  );
  return [...groupBy(reported, ({ type, name }) => [`${type} ${name}`]).values()].map(([first, ...others]) => {
    const { file, line, type, name } = first;
    const what = `The ${type === 'modules' ? 'module' : type}${isPlainName(name) && !name.includes('/') ? ` ${name}` : ''}`;
    const where =
      type === 'role' ? 'in the repository or its requirements' : 'in ansible-core, its routing or the project';
    const elsewhere = others.length > 0 ? ` It is used at ${plural(others.length, 'other place')} too.` : '';
    return { file, line, reason: `${what} was not found ${where}.${elsewhere}` };
  });
}

function installedCopy(copies: Manifest[], name: string): Installed | undefined {
  const { version, folder } = copies.find((copy) => copy.name === name) ?? {};
  return version === undefined ? undefined : { version, folder, basis: `installed in ${folder || 'this folder'}` };
}
