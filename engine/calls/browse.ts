import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Output } from '../api.ts';
import { userPath, type Settings } from '../settings.ts';
import { isFolder } from '../sources/folder-tree.ts';

const MOST_COMPLETIONS = 50;

/** The files and folders whose path starts as typed, folders first. A folder's path ends in a separator. */
export async function browse(typed: string, settings: Settings): Promise<Output<'browse'>> {
  const prefix = /[^\\/]*$/.exec(typed.slice(-1000))?.[0] ?? '';
  const folder = userPath(typed.slice(0, typed.length - prefix.length), settings);
  // Half a path is often no folder yet.
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.toLowerCase().startsWith(prefix.toLowerCase()) && (prefix !== '' || !name.startsWith('.')))
    .slice(0, MOST_COMPLETIONS)
    .map((name) => path.join(folder, name))
    .map((file) =>
      existsSync(file) && isFolder(file) ? { path: file + path.sep, folder: true } : { path: file, folder: false },
    )
    .sort((a, b) => Number(b.folder) - Number(a.folder));
}
