import { lstatSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { readFailure, readTextFile, systemCode } from '../text-file.ts';
import { leadsOut, type Tree, type TreeEntry } from './tree.ts';

export interface FolderTree extends Tree {
  /** Every folder that was listed and file that was read. */
  consulted: ReadonlySet<string>;
}

/** Links are followed only while they stay inside `root`. */
export function folderTree(root: string): FolderTree {
  const realRoot = realPath(root);
  if (realRoot === undefined) throw readFailure({ code: 'ENOENT' }, root);
  const consulted = new Set<string>();
  const firstNames = new Map<string, string>();

  return {
    consulted,

    async list(folder) {
      const place = path.join(root, folder);
      const real = realPath(place);
      if (real === undefined) return [];
      if (!isInside(realRoot, real)) throw leadsOut(folder);
      // A folder shows its files under one name only, which ends any loop of links.
      if ((firstNames.get(real) ?? folder) !== folder) return [];
      firstNames.set(real, folder);
      consulted.add(place);
      return folderEntries(place).map((entry) => treeEntry(place, entry));
    },

    async read(file) {
      const place = path.join(root, file);
      const real = realPath(place);
      if (real === undefined && !unlessAbsent(place, () => lstatSync(place))) return undefined;
      consulted.add(place);
      if (real === undefined) throw new RelnotesError('unreadable', `${file} is a link that leads nowhere.`);
      if (!isInside(realRoot, real)) throw leadsOut(file);
      return readTextFile(place);
    },
  };
}

/** Empty where there is no such folder. */
export function folderEntries(folder: string): Dirent[] {
  return unlessAbsent(folder, () => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Whether `place` is `folder` itself, or is in it. */
export function isInside(folder: string, place: string): boolean {
  const relative = path.relative(folder, place);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Undefined where nothing is there, or its links lead nowhere. */
export function realPath(place: string): string | undefined {
  return unlessAbsent(place, () => realpathSync.native(place));
}

export function isFolder(place: string): boolean {
  return unlessAbsent(place, () => statSync(place).isDirectory()) ?? false;
}

function treeEntry(folder: string, entry: Dirent): TreeEntry {
  const { name } = entry;
  return { name, folder: entry.isSymbolicLink() ? isFolder(path.join(folder, name)) : entry.isDirectory() };
}

function unlessAbsent<Result>(place: string, look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(systemCode(error) ?? '')) return undefined;
    throw readFailure(error, place);
  }
}
