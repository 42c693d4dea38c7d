/** Tells a package's folder from a folder of packages. */

import type { Dirent } from 'node:fs';
import path from 'node:path';
import {
  fileOrigin,
  isFixtureFolder,
  isNamedChangelog,
  isTarballName,
  kindOfFile,
  mayHoldNotes,
  notesFile,
} from './file-names.ts';
import { folderEntries } from './folder-tree.ts';
import { gitFolderOf } from './git/layout.ts';
import { COLLECTION_MANIFESTS } from './manifest.ts';
import { PACKAGE_PARENTS } from './moved-notes.ts';
import type { Origin } from './snapshot.ts';
import { findFolders } from './walk.ts';

/** A folder with notes of its own is one source. Otherwise each package, changelog or tarball in it is one. */
export async function originsInFolder(folder: string): Promise<Origin[]> {
  const itself: Origin = { type: 'folder', address: folder };
  const entries = folderEntries(folder);
  const gitFolder = gitFolderOf(folder);
  if (gitFolder === folder || isPackage(entries)) return [itself];

  const namesIn = (found: string): string[] => path.relative(folder, found).split(path.sep);
  const packages = (await findFolders(folder, isPackage)).filter((found) => !isFixture(namesIn(found)));
  // In `13/CHANGELOG-v13.rst` or `docs/CHANGELOG.md`, the notes are the folder's own.
  const isPart = (found: string): boolean => mayHoldNotes(namesIn(found).join('/'));
  if (packages.some(isPart)) return [itself];

  const isNamesake = (found: string): boolean =>
    path.basename(found) === path.basename(folder) && PACKAGE_PARENTS.includes(namesIn(found).slice(0, -1).join('/'));
  const namesake = gitFolder && packages.find(isNamesake);
  if (namesake) return [{ type: 'folder', address: namesake }];

  const files = gitFolder ? [] : entries.filter((entry) => entry.isFile()).map(({ name }) => path.join(folder, name));
  const origins = [
    ...packages.map((address): Origin => ({ type: 'folder', address })),
    ...files.filter((file) => isTarballName(file) || isNamedChangelog(path.basename(file))).map(fileOrigin),
  ];
  return origins.length > 0 ? origins : [itself];
}

/** Whether a folder with these entries is a collection, or has a changelog at its top. */
export function isPackage(entries: Dirent[]): boolean {
  return isCollection(entries) || entries.some(isChangelog);
}

export function isCollection(entries: Dirent[]): boolean {
  return entries.some(({ name }) => COLLECTION_MANIFESTS.includes(name));
}

function isChangelog(entry: Dirent): boolean {
  if (entry.isDirectory()) return /^(?:changelogs?|release[-_]?notes)$/i.test(entry.name);
  const notes = notesFile(entry.name);
  return notes?.role === 'changelog' && !notes.ambiguous && !kindOfFile(entry.name);
}

/** A collection may be called `test`. */
function isFixture(names: string[]): boolean {
  const collections = names.indexOf('ansible_collections');
  return names.slice(0, collections === -1 ? undefined : collections).some(isFixtureFolder);
}
