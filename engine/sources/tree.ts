/** A folder, a git ref, a tarball and a remote repository all look alike to the code that reads notes from them. */

import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS } from '../../parsers/limits.ts';
import { cached } from '../../parsers/remember.ts';
import { plural } from '../../parsers/wording.ts';

export interface TreeEntry {
  name: string;
  folder: boolean;
  /** Equal for equal content, as a git blob's is. A file whose id has been met is not read again. */
  id?: string;
}

/** Paths are relative to the root, which is `''`, and have forward slashes. */
export interface Tree {
  /** Empty where there is no such folder. */
  list(folder: string): Promise<TreeEntry[]>;
  /** Undefined where there is no such file. Throws a `RelnotesError` for one that cannot be read. */
  read(file: string): Promise<string | undefined>;
}

const MAX_LINK_HOPS = 8;

/** A tree over a flat list of files. `read` is called for those files only. */
export function treeOfFiles(files: Iterable<{ path: string; id?: string }>, read?: Tree['read']): Tree {
  const folders = new Map<string, Map<string, TreeEntry>>();
  const paths = new Set<string>();
  for (const file of files) {
    paths.add(file.path);
    const names = file.path.split('/', LIMITS.nesting);
    let folder = '';
    for (const [depth, name] of names.entries()) {
      const entries = cached(folders, folder, () => new Map());
      entries.set(name, depth < names.length - 1 ? { name, folder: true } : { name, folder: false, id: file.id });
      folder = pathIn(folder, name);
    }
  }
  return {
    list: async (folder) => [...(folders.get(folder)?.values() ?? [])],
    read: async (file) => (paths.has(file) ? read?.(file) : undefined),
  };
}

export function treeOfTexts(files: readonly { path: string; text: string }[]): Tree {
  return treeOfFiles(files, async (file) => files.find((each) => each.path === file)?.text);
}

export function subtree(tree: Tree, root: string): Tree {
  return { list: (folder) => tree.list(pathIn(root, folder)), read: (file) => tree.read(pathIn(root, file)) };
}

export function pathIn(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

/** The file that `file` stands for, in a tree whose symbolic links are only text. */
export async function followLinks(
  file: string,
  linkAt: (file: string) => Promise<string | undefined>,
): Promise<string> {
  let current = file;
  for (let hop = 0; hop < MAX_LINK_HOPS; hop++) {
    const target = await linkAt(current);
    if (target === undefined) return current;
    current = path.posix.join(path.posix.dirname(current), target);
    if (target.startsWith('/') || current.split('/')[0] === '..') throw leadsOut(file);
  }
  throw new RelnotesError('unreadable', `${file} is a link that leads in a circle.`);
}

export function leadsOut(file: string): RelnotesError {
  return new RelnotesError('unreadable', `${file} is a link that leads out of the source, so it was not read.`);
}

export function checkFileCount(count: number, name: string): void {
  if (count > LIMITS.files) {
    throw new RelnotesError('too-large', `${name} is over the limit of ${plural(LIMITS.files, 'file')}.`);
  }
}
