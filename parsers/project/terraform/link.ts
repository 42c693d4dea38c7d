/** The providers and modules that a project's Terraform files depend on. */

import type { Dependency, Installed, ScanResult, Scope, Site, ToolRequirement, Unread, Use } from '../model.ts';
import { joinPath } from '../paths.ts';
import { isLocalModule, moduleAt, providerAt, type Published } from './addresses.ts';
import { localCalls, mergeModules, providerSource, type Module } from './modules.ts';
import type { ModuleCall, TerraformFile } from './scan.ts';

/** A call to a module from a registry or a repository, as one root reaches it. */
export interface RemoteCall {
  root: Module;
  /** The names of the calls on the way, joined by dots. */
  key: string;
  call: ModuleCall;
}

/** What a root module, with the local modules that it calls, asks of Terraform itself. */
export interface Root {
  folder: string;
  requires: ToolRequirement[];
  uses: Use[];
}

export interface LinkedTerraform extends ScanResult {
  roots: Root[];
  remoteCalls: RemoteCall[];
}

/** A module as a root reaches it. `key` is the names of the calls on the way, each followed by a dot. */
interface Reached {
  module: Module;
  key: string;
}

type Register = (type: Dependency['type'], published: Published) => Dependency;

const BUILT_IN = /^(?:hashicorp|terraform\.io\/builtin)\/terraform$/;

export function linkTerraform(files: TerraformFile[]): LinkedTerraform {
  const modules = mergeModules(files);
  const dependencies = new Map<string, Dependency>();
  const register: Register = (type, { name, address }) => {
    const dependency = dependencies.get(name) ?? { name, type, address, declaredAt: [], scopes: [] };
    dependencies.set(name, dependency);
    return dependency;
  };
  const roots: Root[] = [];
  const remoteCalls: RemoteCall[] = [];
  for (const [root, reached] of rootModules(modules)) {
    addProviders(root, reached, register);
    for (const each of reached) remoteCalls.push(...addModuleCalls(root, each, register));
    roots.push({
      folder: root.folder,
      requires: reached.flatMap(({ module }) => module.requires),
      uses: reached.flatMap(({ module }) => module.platformUses),
    });
  }
  return {
    roots,
    remoteCalls,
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
  // What Terragrunt generates is part of the module that it runs, and goes by that module's names.
  const inSource = (localName: string): string | undefined =>
    reached.flatMap(({ module }) => providerSource(module, localName) ?? [])[0] ??
    root.locked.find(({ source }) => source.endsWith(`/${localName}`))?.source;
  for (const { module } of reached) {
    const isUnit = module.calls.some(({ terragrunt }) => terragrunt);
    const sourceOf = (localName: string): string =>
      providerSource(module, localName) ?? (isUnit ? inSource(localName) : undefined) ?? localName;
    for (const provider of module.providers) {
      const scope = scopeOf(sourceOf(provider.localName), provider);
      if (provider.constraint) scope.constraints.push(provider.constraint);
    }
    for (const block of module.blocks) scopeOf(sourceOf(block.provider)).uses.push(block);
  }
}

function addModuleCalls(root: Module, { module, key }: Reached, register: Register): RemoteCall[] {
  return module.calls.flatMap((call) => {
    if (call.source === undefined || isLocalModule(call.source)) return [];
    const published = moduleAt(call.source);
    const dependency = register('module', published);
    dependency.declaredAt.push(call.versionAt ?? { file: call.file, line: call.line });
    const installed = installedOf(downloadedCopy(root, key + call.name, published));
    dependency.scopes.push({
      key: `${root.folder} ${key}${call.name}`,
      constraints: call.version ? [call.version] : [],
      ref: published.ref,
      installed,
      uses: [{ ...call, subdir: published.subdir }],
    });
    return [{ root, key: key + call.name, call }];
  });
}

export interface DownloadedCopy {
  /** From a registry. */
  version?: string;
  /** From a repository. */
  ref?: string;
  /** The top of the download, relative to the project, and the module's folder in it. */
  folder?: string;
  subdir: string;
}

/** Undefined too where the call has been pointed at another package since `terraform init`. */
export function downloadedCopy(root: Module, key: string, published: Published): DownloadedCopy | undefined {
  const copy = root.downloaded.find((each) => each.key === key);
  const source = copy?.source ? moduleAt(copy.source) : published;
  if (!copy || source.name !== published.name) return undefined;
  const [, top, subdir = ''] = /^(\.terraform\/modules\/[^/]+)\/?(.*)/.exec(joinPath('', copy.folder)) ?? [];
  return {
    version: copy.version,
    ref: source.ref,
    folder: top && joinPath(root.folder, top),
    subdir: source.subdir === published.subdir ? subdir : (published.subdir ?? ''),
  };
}

function installedOf(copy: DownloadedCopy | undefined): Installed | undefined {
  const version = copy?.version ?? copy?.ref;
  return version === undefined
    ? undefined
    : { version, basis: 'installed in .terraform/modules', folder: copy?.folder };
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
