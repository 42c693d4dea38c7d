/** Finds the packages below a folder. Links are not followed, so the walk cannot loop or leave the folder. */

import type { Dirent } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { checkpoint } from '../task.ts';
import { isNamedChangelog, isTarballName, mayHoldNotes, notesFile } from './file-names.ts';
import { folderEntries } from './folder-tree.ts';
import { gitFolderOf } from './git/layout.ts';
import { COLLECTION_MANIFESTS } from './manifest.ts';
import type { Origin } from './snapshot.ts';
import { checkFileCount } from './tree.ts';

const MAX_DEPTH = 12;
const NEVER_ENTERED = new Set(['.git', 'node_modules', '__pycache__']);

/** A folder with notes of its own is one source. Otherwise each package in it is one, or else each changelog or tarball. */
export async function originsInFolder(folder: string): Promise<Origin[]> {
  const itself: Origin = { type: 'folder', address: folder };
  const entries = folderEntries(folder);
  if (gitFolderOf(folder) === folder || isPackage(entries)) return [itself];

  const { packages } = await findPackages(folder);
  // In `13/CHANGELOG-v13.rst` or `docs/CHANGELOG.md`, the notes are the folder's own.
  const isPart = (found: string): boolean => path.relative(folder, found).split(path.sep).every(mayHoldNotes);
  if (packages.some(isPart)) return [itself];
  if (packages.length > 0) return packages.map((address) => ({ type: 'folder', address }));

  const loose = entries.filter(
    (entry) => entry.isFile() && (isTarballName(entry.name) || isNamedChangelog(entry.name)),
  );
  if (loose.length === 0 || gitFolderOf(folder)) return [itself];
  return loose.map(({ name }) => ({
    type: isTarballName(name) ? 'tarball' : 'file',
    address: path.join(folder, name),
  }));
}

/** The collections, and other folders that have a changelog, below `root`. What is inside a package is part of it. */
export async function findPackages(root: string): Promise<{ packages: string[]; terraformFolders: string[] }> {
  const packages: string[] = [];
  const terraformFolders: string[] = [];
  const folders = [{ folder: root, depth: 0 }];
  let count = 0;
  for (const { folder, depth } of folders) {
    await checkpoint({});
    const entries = depth === 0 ? folderEntries(folder) : readableEntries(folder);
    checkFileCount((count += entries.length), root);
    if (path.basename(folder) === '.terraform') terraformFolders.push(folder);
    if (depth > 0 && isPackage(entries)) packages.push(folder);
    else if (depth < MAX_DEPTH && (depth === 0 || !entries.some(({ name }) => name === 'pyvenv.cfg'))) {
      for (const entry of entries.filter((each) => each.isDirectory() && !NEVER_ENTERED.has(each.name))) {
        folders.push({ folder: path.join(folder, entry.name), depth: depth + 1 });
      }
    }
  }
  return { packages: packages.sort(), terraformFolders };
}

export function isPackage(entries: Dirent[]): boolean {
  return entries.some((entry) => {
    if (entry.isDirectory()) return /^changelogs?$/i.test(entry.name);
    return COLLECTION_MANIFESTS.includes(entry.name) || notesFile(entry.name)?.role === 'changelog';
  });
}

/** A folder that the user may not read is not where their packages are. */
export function readableEntries(folder: string): Dirent[] {
  try {
    return folderEntries(folder);
  } catch (error) {
    if (error instanceof RelnotesError) return [];
    throw error;
  }
}
