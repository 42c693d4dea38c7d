import type { Dirent } from 'node:fs';
import path from 'node:path';
import { isSourceFailure } from '../failure.ts';
import { checkpoint } from '../task.ts';
import { folderEntries } from './folder-tree.ts';
import { checkFileCount } from './tree.ts';

const MAX_DEPTH = 12;
const NEVER_ENTERED = new Set(['.git', 'node_modules', '__pycache__']);

/**
 * The folders below `root` that match, sorted. The walk does not go into those, nor into a Python environment. It
 * follows no link, so it cannot loop or leave `root`.
 */
export async function findFolders(
  root: string,
  matches: (entries: Dirent[], folder: string) => boolean,
): Promise<string[]> {
  const found: string[] = [];
  const queue = [{ folder: root, depth: 0 }];
  let count = 0;
  for (const { folder, depth } of queue) {
    await checkpoint({});
    const entries = readableEntries(folder);
    checkFileCount((count += entries.length), root);
    if (depth > 0 && matches(entries, folder)) found.push(folder);
    else if (depth === 0 || (depth < MAX_DEPTH && !entries.some(({ name }) => name === 'pyvenv.cfg'))) {
      for (const { name } of entries.filter((entry) => entry.isDirectory() && !NEVER_ENTERED.has(entry.name))) {
        queue.push({ folder: path.join(folder, name), depth: depth + 1 });
      }
    }
  }
  return found.sort();
}

/** A folder that the user may not read is not where their packages are. */
export function readableEntries(folder: string): Dirent[] {
  try {
    return folderEntries(folder);
  } catch (error) {
    if (isSourceFailure(error)) return [];
    throw error;
  }
}
