/** The installed Ansibles that the user names or that are on this machine, and the files of what is in them. */

import path from 'node:path';
import type { Planner } from '../../../impact/plan.ts';
import { filesOf } from '../../../library/kept-files.ts';
import type { OpenSource } from '../../../library/library.ts';
import { joinHistory } from '../../../history/join.ts';
import { userPath } from '../../../settings.ts';
import { readAnsibleInstall, type AnsibleInstall } from '../../../sources/ansible-install.ts';
import { pythonFolders, sitePackages } from '../../../sources/discover.ts';
import { folderTree, isFolder } from '../../../sources/folder-tree.ts';
import { readManifest } from '../../../sources/manifest.ts';
import { emptySnapshot } from '../../../sources/new-snapshot.ts';
import { isSameVersion } from '../../../sources/own-version.ts';
import type { Origin } from '../../../sources/snapshot.ts';

export const PACKAGE = 'ansible';
export const CORE_NAME = 'ansible-core';

export interface Installs {
  /** By what was typed as the notes of the package or of core. */
  typed: ReadonlyMap<string, AnsibleInstall>;
  /** The one that would run comes first. */
  onMachine: AnsibleInstall[];
}

export async function findInstalls({ choices, library: { settings }, root }: Planner): Promise<Installs> {
  const typed = new Map<string, AnsibleInstall>();
  for (const source of [PACKAGE, CORE_NAME].flatMap((name) => choices.get(name)?.notes ?? [])) {
    const folder = userPath(source, settings);
    const [install] = isFolder(folder) ? await installsIn([folder, ...sitePackages(folder)]) : [];
    if (install) typed.set(source, install);
  }
  const own = ['.venv', 'venv'].flatMap((name) => sitePackages(path.join(root, name)));
  return { typed, onMachine: await installsIn([...own, ...pythonFolders(settings)]) };
}

async function installsIn(folders: string[]): Promise<AnsibleInstall[]> {
  return (await Promise.all(folders.map(readAnsibleInstall))).filter((install) => install !== undefined);
}

export function allInstalls({ typed, onMachine }: Installs): AnsibleInstall[] {
  return [...typed.values(), ...onMachine];
}

/** Core, or a collection, in an installed Ansible. */
export async function copyIn(
  install: AnsibleInstall,
  name: string,
): Promise<{ folder: string; version: string } | undefined> {
  const isCore = name === CORE_NAME;
  const folder = path.join(install.folder, ...(isCore ? ['ansible'] : ['ansible_collections', ...name.split('.')]));
  if (!isFolder(folder)) return undefined;
  const version = isCore ? install.coreVersion : (await readManifest(folderTree(folder)))?.version;
  return version === undefined ? undefined : { folder, version };
}

/** Sources of files alone, so that no notes are parsed or fetched for them: copies on this disk, then the registry. */
export async function fileSources(name: string, installs: Installs, planner: Planner): Promise<OpenSource[]> {
  const { library, task } = planner;
  const snapshot = emptySnapshot(name);
  const history = await joinHistory(snapshot, task);
  const sourceAt = (origin: Origin, filesAt: OpenSource['filesAt']): OpenSource => ({
    id: origin.address,
    name,
    origin,
    history,
    fetchedAt: '',
    filesAt,
  });
  const copies = [
    ...(await Promise.all(allInstalls(installs).map((install) => copyIn(install, name)))),
    ...planner.copies.map((copy) => copy.name === name && { folder: copy.address, version: copy.version ?? undefined }),
  ].filter((copy) => !!copy);
  const registry: Origin =
    name === CORE_NAME ? { type: 'pypi', address: `pypi:${name}` } : { type: 'galaxy', address: `galaxy:${name}` };
  return [
    ...copies.map(({ folder, version }) =>
      sourceAt({ type: 'folder', address: folder }, async (wanted) =>
        isSameVersion(version, wanted) ? { ...folderTree(folder), folder } : undefined,
      ),
    ),
    sourceAt(registry, (wanted) =>
      filesOf({ origin: registry, fetchedAt: '', snapshot }, wanted, { ...task, settings: library.settings }),
    ),
  ];
}
