/** Folders of packages that were added whole, so that a package that is installed there later is found. */

import path from 'node:path';
import * as v from 'valibot';
import { stampOf } from '../stamp.ts';
import { readStored, removeStored, storedFiles, storedName, writeStored } from './stored-file.ts';

/** `namespace/name` is how far below a known folder a new collection starts. */
const NEW_LEVELS = 2;
const MOST_WATCHED = 1000;

const addedFolder = v.object({
  folder: v.string(),
  /** The packages that have been added from it. One that the user has removed since does not come back. */
  known: v.array(v.string()),
  watched: v.array(v.string()),
  stamp: v.string(),
});

export type AddedFolder = v.InferOutput<typeof addedFolder>;

export function addedFolders(home: string): AddedFolder[] {
  return storedFiles(path.join(home, 'folders')).flatMap((file) => readStored(home, file, addedFolder) ?? []);
}

/** The folders in which a new package would show, and their state now. */
export async function describeFolder(folder: string, known: string[]): Promise<AddedFolder> {
  const { readableEntries } = await import('../sources/walk.ts');
  const queue = [{ place: folder, levels: NEW_LEVELS }];
  for (const { place, levels } of queue) {
    for (const entry of readableEntries(place)) {
      const child = path.join(place, entry.name);
      if (!entry.isDirectory() || known.includes(child)) continue;
      if (known.some((address) => address.startsWith(child + path.sep)))
        queue.push({ place: child, levels: NEW_LEVELS });
      else if (levels > 0 && queue.length < MOST_WATCHED && !/^\.|^node_modules$/.test(entry.name)) {
        queue.push({ place: child, levels: levels - 1 });
      }
    }
  }
  const watched = queue.map(({ place }) => place);
  return { folder, known, watched, stamp: stampOf(watched) };
}

export function rememberFolder(home: string, added: AddedFolder): Promise<void> {
  return writeStored(folderFile(home, added.folder), added);
}

/** Forgets each folder that has no package left in the library. */
export async function forgetUnusedFolders(home: string, isListed: (address: string) => boolean): Promise<void> {
  for (const { folder, known } of addedFolders(home)) {
    if (!known.some(isListed)) await removeStored(folderFile(home, folder));
  }
}

function folderFile(home: string, folder: string): string {
  return path.join(home, 'folders', `${storedName(folder)}.json`);
}
