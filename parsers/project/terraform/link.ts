/** The providers and modules that a project's Terraform files depend on. */

import type { Dependency, Installed, ScanResult, Scope, Site, Unread } from '../model.ts';
import { joinPath } from '../paths.ts';
import { isLocalModule, moduleAt, providerAt, type Published } from './addresses.ts';
import { localCalls, mergeModules, type Module } from './modules.ts';
import type { TerraformFile } from './scan.ts';

/** A module as a root reaches it. `key` is the names of the calls on the way, each followed by a dot. */
interface Reached {
  module: Module;
  key: string;
}

type Register = (type: Dependency['type'], published: Published) => Dependency;

const BUILT_IN = /^(?:hashicorp|terraform\.io\/builtin)\/terraform$/;

export function linkTerraform(files: TerraformFile[]): ScanResult {
  const modules = mergeModules(files);
  const dependencies = new Map<string, Dependency>();
  const register: Register = (type, { name, address }) => {
    const dependency = dependencies.get(name) ?? { name, type, address, declaredAt: [], scopes: [] };
    dependencies.set(name, dependency);
    return dependency;
  };
  for (const [root, reached] of rootModules(modules)) {
    addProviders(root, reached, register);
    for (const each of reached) addModuleCalls(root, each, register);
  }
  return {
    dependencies: [...dependencies.values()].filter(({ name }) => !BUILT_IN.test(name)),
    found: files.length > 0,
    requires: [...modules.values()].flatMap((module) => module.requires),
    unread: [
      ...files.flatMap((file) => file.unread),
      ...[...modules.values()].flatMap((each) => unreadCalls(each, modules)),
    ],
  };
}

/** The folders of local modules that are called, but that none of these files is in. */
export function missingModules(files: TerraformFile[]): string[] {
  const modules = mergeModules(files);
  const called = [...modules.values()].flatMap(localCalls).map(({ folder }) => folder);
  return [...new Set(called)].filter((folder) => !modules.has(folder));
}

/** A root has a lock file, or nothing calls it. Modules that only call each other count too. */
function rootModules(modules: Map<string, Module>): Map<Module, Reached[]> {
  const all = [...modules.values()];
  const called = new Set(all.flatMap(localCalls).map(({ folder }) => folder));
  const roots = new Map<Module, Reached[]>();
  const covered = new Set<Module>();
  const add = (root: Module): void => {
    const reached = new Map([[root, '']]);
    for (const [module, key] of reached) {
      covered.add(module);
      for (const { call, folder } of localCalls(module)) {
        const child = modules.get(folder);
        if (child && !reached.has(child)) reached.set(child, `${key}${call.name}.`);
      }
    }
    roots.set(
      root,
      Array.from(reached, ([module, key]) => ({ module, key })),
    );
  };
  for (const module of all) if (module.locked.length > 0 || !called.has(module.folder)) add(module);
  for (const module of all) if (!covered.has(module)) add(module);
  return roots;
}

/** One version of a provider serves a root and all that it calls. */
function addProviders(root: Module, reached: Reached[], register: Register): void {
  const scopes = new Map<string, Scope>();
  function scopeOf(source: string, declaredAt?: Site): Scope {
    const dependency = register('provider', providerAt(source));
    if (declaredAt) dependency.declaredAt.push(declaredAt);
    const scope = scopes.get(dependency.name) ?? { key: root.folder, constraints: [], uses: [] };
    if (!scopes.has(dependency.name)) dependency.scopes.push(scope);
    scopes.set(dependency.name, scope);
    return scope;
  }

  for (const lock of root.locked)
    scopeOf(lock.source, lock).installed = { version: lock.version, basis: 'from the lock file' };
  for (const { module } of reached) {
    const sources = new Map(module.providers.flatMap(({ localName, source }) => (source ? [[localName, source]] : [])));
    for (const provider of module.providers) {
      const scope = scopeOf(sources.get(provider.localName) ?? provider.localName, provider);
      if (provider.constraint) scope.constraints.push(provider.constraint);
    }
    for (const block of module.blocks) scopeOf(sources.get(block.provider) ?? block.provider).uses.push(block);
  }
}

function addModuleCalls(root: Module, { module, key }: Reached, register: Register): void {
  for (const call of module.calls) {
    if (call.source === undefined || isLocalModule(call.source)) continue;
    const published = moduleAt(call.source);
    const dependency = register('module', published);
    dependency.declaredAt.push({ file: call.file, line: call.versionLine ?? call.line });
    const installed = downloadedCopy(root, key + call.name, published);
    dependency.scopes.push({
      key: `${root.folder} ${key}${call.name}`,
      constraints: call.version ? [call.version] : [],
      ref: published.ref,
      installed,
      uses: [{ ...call, subdir: published.subdir }],
    });
  }
}

function downloadedCopy(root: Module, key: string, { ref }: Published): Installed | undefined {
  const copy = root.downloaded.find((each) => each.key === key);
  const version = copy?.version ?? ref;
  if (!copy || version === undefined) return undefined;
  // With `//subdir`, the notes are at the top of the download.
  const top = /^\.terraform\/modules\/[^/]+/.exec(joinPath('', copy.folder))?.[0];
  return { version, basis: 'installed in .terraform/modules', folder: top && joinPath(root.folder, top) };
}

function unreadCalls(module: Module, modules: Map<string, Module>): Unread[] {
  const unknown = module.calls.flatMap(({ file, line, name, unknown: part }) =>
    part ? [{ file, line, reason: `The ${part} of module "${name}" is known only at run time.` }] : [],
  );
  const missing = localCalls(module)
    .filter(({ folder }) => !modules.has(folder))
    .map(({ call: { file, line, name } }) => ({
      file,
      line,
      reason: `The files of module "${name}" were not found in the repository.`,
    }));
  return [...unknown, ...missing];
}
