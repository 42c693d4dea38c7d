/** What can be learnt from a repository's files, without running git. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'ini';
import { isSourceFailure } from '../../failure.ts';
import { readTextFile } from '../../text-file.ts';
import { isFolder } from '../folder-tree.ts';
import { webUrl } from '../remote/address.ts';
import { readableEntries } from '../walk.ts';

/** The git folder of a work tree or a bare repository. A parent's is not looked for: its tags are another product's. */
export function gitFolderOf(folder: string): string | undefined {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (has('.git')) return path.join(folder, '.git');
  return has('HEAD') && has('objects') && has('refs') ? folder : undefined;
}

/** The files and folders that change when a branch or tag does. */
export async function refPaths(gitFolder: string): Promise<string[]> {
  const shared = await sharedFolder(gitFolder);
  const refs = path.join(shared, 'refs');
  // `refs/remotes/origin/release` is as deep as a release branch lies.
  const kinds = subfolders(refs);
  const groups = kinds.flatMap(subfolders);
  return [
    refs,
    ...kinds,
    ...groups,
    ...groups.flatMap(subfolders),
    path.join(shared, 'packed-refs'),
    path.join(shared, 'reftable'),
  ];
}

/** The web address of the remote `origin`, less any user name or token in it. */
export async function originAddress(gitFolder: string): Promise<string | undefined> {
  const config = parse(await textOrNothing(path.join(await sharedFolder(gitFolder), 'config')));
  try {
    const url = webUrl(String(config['remote "origin"']?.url));
    return url && url.origin + url.pathname;
  } catch (error) {
    if (isSourceFailure(error)) return undefined;
    throw error;
  }
}

/** In a submodule or a second work tree, `.git` is a file that names the real folder. */
async function sharedFolder(gitFolder: string): Promise<string> {
  if (isFolder(gitFolder)) return gitFolder;
  const own = path.resolve(path.dirname(gitFolder), (await textOrNothing(gitFolder)).replace('gitdir:', '').trim());
  return path.resolve(own, (await textOrNothing(path.join(own, 'commondir'))).trim());
}

function subfolders(folder: string): string[] {
  return readableEntries(folder).flatMap((entry) => (entry.isDirectory() ? [path.join(folder, entry.name)] : []));
}

function textOrNothing(file: string): Promise<string> {
  return readTextFile(file).catch(() => '');
}
