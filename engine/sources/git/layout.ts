/** What can be learnt from a repository's files, without running git. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'ini';
import { unlessFailed } from '../../failure.ts';
import { readTextFile } from '../../text-file.ts';
import { isFolder } from '../folder-tree.ts';
import { webUrl } from '../remote/address.ts';
import { readableEntries } from '../walk.ts';

/** The git folder of a work tree or a bare repository. */
export function gitFolderOf(folder: string): string | undefined {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (has('.git')) return path.join(folder, '.git');
  return has('HEAD') && has('objects') && has('refs') ? folder : undefined;
}

/** The nearest repository that a folder is, or is in. */
export function enclosingRepository(folder: string): { root: string; gitFolder: string } | undefined {
  const gitFolder = gitFolderOf(folder);
  if (gitFolder) return { root: folder, gitFolder };
  return path.dirname(folder) === folder ? undefined : enclosingRepository(path.dirname(folder));
}

/** False where no tag has any of these names in it. */
export async function mayHaveTags(gitFolder: string, names: string[]): Promise<boolean> {
  const shared = await sharedFolder(gitFolder);
  if (existsSync(path.join(shared, 'reftable'))) return true;
  const tags = path.join(shared, 'refs', 'tags');
  const loose = foldersBelow(tags).flatMap((folder) =>
    readableEntries(folder).map(({ name }) => path.relative(tags, path.join(folder, name)).replaceAll(path.sep, '/')),
  );
  const packed = (await textOrNothing(path.join(shared, 'packed-refs'))).match(/(?<=refs\/tags\/).*/g) ?? [];
  const lowerNames = names.map((name) => name.toLowerCase());
  return [...loose, ...packed].some((tag) => lowerNames.some((name) => tag.toLowerCase().startsWith(name)));
}

/** The files and folders that change when a tag does. */
export async function tagPaths(gitFolder: string): Promise<string[]> {
  const shared = await sharedFolder(gitFolder);
  return [...foldersBelow(path.join(shared, 'refs', 'tags')), ...packedPaths(shared)];
}

/** The files and folders that change when a branch or tag does. */
export async function refPaths(gitFolder: string): Promise<string[]> {
  const shared = await sharedFolder(gitFolder);
  return [...foldersBelow(path.join(shared, 'refs')), ...packedPaths(shared)];
}

/** The web address of the remote `origin`, less any user name or token in it. */
export async function originAddress(gitFolder: string): Promise<string | undefined> {
  const config = parse(await textOrNothing(path.join(await sharedFolder(gitFolder), 'config')));
  const url = await unlessFailed(() => webUrl(String(config['remote "origin"']?.url)));
  return url && url.origin + url.pathname;
}

/** In a submodule or a second work tree, `.git` is a file that names the real folder. */
async function sharedFolder(gitFolder: string): Promise<string> {
  if (isFolder(gitFolder)) return gitFolder;
  const own = path.resolve(path.dirname(gitFolder), (await textOrNothing(gitFolder)).replace('gitdir:', '').trim());
  return path.resolve(own, (await textOrNothing(path.join(own, 'commondir'))).trim());
}

function packedPaths(shared: string): string[] {
  return [path.join(shared, 'packed-refs'), path.join(shared, 'reftable')];
}

/** The folder itself too. `refs/remotes/origin/release` is as deep as a release branch lies. */
function foldersBelow(folder: string, depth = 3): string[] {
  const children = depth === 0 ? [] : readableEntries(folder).filter((entry) => entry.isDirectory());
  return [folder, ...children.flatMap(({ name }) => foldersBelow(path.join(folder, name), depth - 1))];
}

function textOrNothing(file: string): Promise<string> {
  return readTextFile(file).catch(() => '');
}
