import type { Dirent } from 'node:fs';
import path from 'node:path';
import { isSourceFailure } from '../failure.ts';
import { checkpoint } from '../task.ts';
import { folderEntries } from './folder-tree.ts';
import { checkFileCount } from './tree.ts';

const MAX_DEPTH = 12;
const NEVER_ENTERED = new Set(['.git', 'node_modules', '__pycache__']);

/**
 * The folders below `root` that match, sorted. The walk does not go into those, nor into a Python environment. It goes
 * through no link, so it cannot loop. A link to a collection counts, as it does for Ansible.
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
      for (const entry of entries) {
        const child = path.join(folder, entry.name);
        if (entry.isDirectory() && !NEVER_ENTERED.has(entry.name)) queue.push({ folder: child, depth: depth + 1 });
        else if (entry.isSymbolicLink() && isCollectionPlace(child)) queue.push({ folder: child, depth: MAX_DEPTH });
      }
    }
  }
  return found.sort();
}

function isCollectionPlace(place: string): boolean {
  return path.basename(path.join(place, '../..')) === 'ansible_collections';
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
