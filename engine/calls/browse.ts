import { existsSync, type Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Output } from '../api.ts';
import { userPath, type Settings } from '../settings.ts';
import { isFolder } from '../sources/folder-tree.ts';

/** Every file and folder whose path starts as typed, folders first. A folder's path ends in a separator. */
export async function browse(typed: string, settings: Settings): Promise<Output<'browse'>> {
  const prefix = /[^\\/]*$/.exec(typed.slice(-1000))?.[0] ?? '';
  const folder = userPath(typed.slice(0, typed.length - prefix.length), settings);
  // Half a path is often no folder yet.
  const entries = await readdir(folder, { withFileTypes: true }).catch((): Dirent[] => []);
  return entries
    .filter(
      ({ name }) => name.toLowerCase().startsWith(prefix.toLowerCase()) && (prefix !== '' || !name.startsWith('.')),
    )
    .map((entry) => {
      const file = path.join(folder, entry.name);
      const isInto = entry.isSymbolicLink() ? existsSync(file) && isFolder(file) : entry.isDirectory();
      return { path: isInto ? file + path.sep : file, folder: isInto };
    })
    .sort((a, b) => Number(b.folder) - Number(a.folder));
}
