/** Finds the packages that are on this machine, or vendored in a project. It runs neither Ansible nor Python. */

import type { Dirent } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { parseYaml, yamlText } from '../../parsers/yaml-tree.ts';
import type { Discovered } from '../api.ts';
import { unlessFailed } from '../failure.ts';
import { userPath, type Settings } from '../settings.ts';
import { uniqueBy } from '../../parsers/grouping.ts';
import { readAnsibleConfig } from './ansible-config.ts';
import { folderTree, isFolder, realPath } from './folder-tree.ts';
import { readManifest } from './manifest.ts';
import { isCollection, isPackage } from './packages.ts';
import { terraformPackages } from './terraform-packages.ts';
import type { Tree } from './tree.ts';
import { findFolders, readableEntries } from './walk.ts';

/** Where pip and system packages put the `ansible` package's collections. A `*` stands for part of a name. */
const PYTHON_FOLDERS = [
  '~/.local/lib/python*/site-packages',
  '~/.local/share/pipx/venvs/ansible*/lib/python*/site-packages',
  '~/.local/pipx/venvs/ansible*/lib/python*/site-packages',
  '~/.local/share/uv/tools/ansible*/lib/python*/site-packages',
  '~/Library/Python/*/lib/python/site-packages',
  '/opt/homebrew/opt/ansible/libexec/lib/python*/site-packages',
  '/usr/local/lib/python*/*-packages',
  '/usr/lib/python*/*-packages',
];

/** Of two copies of a package, the one that Ansible would use comes first. */
export async function discover(project: string | undefined, settings: Settings): Promise<Discovered[]> {
  const found = await (project === undefined ? onMachine(settings) : inProject(userPath(project, settings), settings));
  return uniqueBy(found, ({ address }) => realPath(address));
}

async function onMachine(settings: Settings): Promise<Discovered[]> {
  const { collectionsPaths, rolesPaths } = await readAnsibleConfig(settings, settings.cwd);
  return describeAll(installedIn([...collectionsPaths, ...pythonFolders(settings)], rolesPaths));
}

/** The `site-packages` folders that may hold Ansible, those of the active environment first. */
export function pythonFolders(settings: Settings): string[] {
  const { VIRTUAL_ENV, CONDA_PREFIX } = settings.env;
  const environments = [VIRTUAL_ENV, CONDA_PREFIX].flatMap((root) =>
    root ? sitePackages(userPath(root, settings)) : [],
  );
  return [...environments, ...PYTHON_FOLDERS.flatMap((pattern) => expand(userPath(pattern, settings)))];
}

/** Those of a Python environment. */
export function sitePackages(environment: string): string[] {
  return expand(path.join(environment, 'lib', 'python*', 'site-packages'));
}

async function inProject(project: string, settings: Settings): Promise<Discovered[]> {
  if (!isFolder(project)) throw new RelnotesError('not-found', `${project} is not a folder.`);
  const own = await readAnsibleConfig(settings, project);
  const user = await readAnsibleConfig(settings);
  const configured = installedIn(
    own.collectionsPaths.filter((folder) => !user.collectionsPaths.includes(folder)),
    own.rolesPaths.filter((folder) => !user.rolesPaths.includes(folder)),
  );
  const isTerraformData = (folder: string): boolean => path.basename(folder) === '.terraform';
  const found = await findFolders(project, (entries, folder) => isAnsiblePackage(entries) || isTerraformData(folder));
  const packages = found.filter((folder) => !isTerraformData(folder));
  const besidePlaybook = packages.filter((folder) => folder.startsWith(path.join(project, 'collections') + path.sep));
  const ansible = await describeAll([...besidePlaybook, ...configured, ...packages]);
  return [...ansible, ...(await terraformPackages(project, found.filter(isTerraformData), settings))];
}

function installedIn(collectionsPaths: string[], rolesPaths: string[]): string[] {
  const collections = collectionsPaths.flatMap((root) => expand(path.join(root, 'ansible_collections', '*', '*')));
  const roles = rolesPaths.flatMap((root) => expand(path.join(root, '*')));
  return [...collections, ...roles].filter((folder) => isAnsiblePackage(readableEntries(folder)));
}

/** A collection, or a role that has notes. */
function isAnsiblePackage(entries: Dirent[]): boolean {
  return isCollection(entries) || (entries.some(({ name }) => name === 'tasks') && isPackage(entries));
}

/** The folders that an absolute path with `*` in it matches. */
function expand(pattern: string): string[] {
  const parent = path.dirname(pattern);
  if (!pattern.includes('*')) return [pattern];
  const [start = '', end] = path.basename(pattern).split('*');
  return expand(parent).flatMap((folder) => {
    if (end === undefined) return [path.join(folder, start)];
    const names = readableEntries(folder).map(({ name }) => name);
    return names.filter((name) => name.startsWith(start) && name.endsWith(end)).map((name) => path.join(folder, name));
  });
}

async function describeAll(folders: string[]): Promise<Discovered[]> {
  const found: Discovered[] = [];
  for (const address of folders) {
    const tree = folderTree(address);
    const manifest = await readManifest(tree);
    const version = manifest ? (manifest.version ?? null) : await roleVersion(tree);
    found.push({ name: manifest?.name ?? path.basename(address), address, version });
  }
  return found;
}

async function roleVersion(role: Tree): Promise<string | null> {
  const info = await unlessFailed(async () => parseYaml((await role.read('meta/.galaxy_install_info')) ?? '')[0]);
  return /^v?(\d+\.\S+)$/.exec(yamlText(info, 'version') ?? '')?.[1] ?? null;
}
