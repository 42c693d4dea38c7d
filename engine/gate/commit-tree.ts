/** A project's files as they were in one commit, for the scanners. */

import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { once } from '../interface/package.ts';
import { diskTree, leaves, type FileTree, type TreeEntry } from '../project/file-tree.ts';
import { FOLDER_MODE, LINK_MODE, parseTree, SUBMODULE_MODE } from '../sources/git/git-tree.ts';
import type { Repository } from '../sources/git/repository.ts';
import type { Checkout } from './base-commit.ts';

interface Node {
  mode: string;
  id: string;
  repository: Repository;
}

const MAX_LINKS = 40;

/** `open` gives the repository of a git folder, which lasts as long as the tree is used. */
export function commitTree(
  project: string,
  checkout: Checkout,
  commit: string,
  open: (gitFolder: string) => Repository,
): FileTree {
  const disk = diskTree(project);
  const prefix = path.relative(checkout.root, realpathSync.native(project)).split(path.sep).join('/');

  /** By path in the repository, with no link in it. */
  const children: (folder: string) => Promise<Map<string, Node>> = once(async (folder) => {
    const node = folder === '' ? topOf(checkout.gitFolder, commit) : await nodeAt(folder);
    const gitFolder = path.join(checkout.root, folder, '.git');
    // A submodule that is not checked out is empty in the work tree too.
    const own = node.mode === SUBMODULE_MODE && existsSync(gitFolder) ? topOf(gitFolder, node.id) : node;
    if (own.mode !== FOLDER_MODE) return new Map();
    const { repository } = own;
    const entries = parseTree(await repository.object(own.id, 'It'));
    return new Map(Array.from(entries, ([name, entry]) => [name, { ...entry, repository }]));
  });

  function topOf(gitFolder: string, id: string): Node {
    return { mode: FOLDER_MODE, id: `${id}^{tree}`, repository: open(gitFolder) };
  }

  async function nodeAt(file: string): Promise<Node> {
    const { dir, base } = path.posix.parse(file);
    const node = file === '' ? topOf(checkout.gitFolder, commit) : (await children(dir)).get(base);
    if (!node) throw new RelnotesError('not-found', 'It does not exist.');
    return node;
  }

  const contentOf = async ({ repository, id }: Node): Promise<Buffer> => (await repository.object(id, 'It')).content;

  /** Follows links. Undefined for a path that leaves the repository: git knows nothing of it, so the disk answers. */
  async function resolve(file: string): Promise<string | undefined> {
    const steps = path.posix.join(prefix, file).split('/');
    let [at, links] = ['', 0];
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      const next = path.posix.join(at, step).replace(/^\.$/, '');
      if (leaves(next)) return undefined;
      const node = await nodeAt(next);
      const target = node.mode === LINK_MODE ? (await contentOf(node)).toString() : undefined;
      if (target === undefined) at = next;
      else if (target.startsWith('/')) return undefined;
      else if (++links > MAX_LINKS) throw new RelnotesError('unreadable', 'It is a link that leads in a circle.');
      else steps.unshift(...target.split('/'));
    }
    return at;
  }

  let last: { id: string; content: Buffer } | undefined;
  /** A file's size is asked for just before its bytes. */
  async function bytesOf(node: Node): Promise<Buffer> {
    if (last?.id !== node.id) last = { id: node.id, content: await contentOf(node) };
    return last.content;
  }

  return {
    root: project,
    async entries(folder) {
      const at = await resolve(folder);
      if (at === undefined) return disk.entries(folder);
      return Array.from(await children(at), ([name, node]) => ({ name, kind: kindOf(node) }));
    },
    async info(file) {
      const at = await resolve(file);
      if (at === undefined) return disk.info(file);
      const node = await nodeAt(at);
      const real = path.posix.relative(`/${prefix}`, `/${at}`);
      const isFolder = kindOf(node) === 'folder';
      return {
        kind: isFolder ? 'folder' : 'file',
        real,
        outside: real !== file && leaves(real),
        size: isFolder ? 0 : (await bytesOf(node)).length,
        stamp: node.id,
      };
    },
    async bytes(file) {
      const at = await resolve(file);
      return at === undefined ? disk.bytes(file) : bytesOf(await nodeAt(at));
    },
  };
}

function kindOf({ mode }: Node): TreeEntry['kind'] {
  return mode === LINK_MODE ? 'link' : mode === FOLDER_MODE || mode === SUBMODULE_MODE ? 'folder' : 'file';
}
