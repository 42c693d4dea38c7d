/** A repository's files at the tag of a version: one by one while few are read, and then from its archive. */

import { posix } from 'node:path';
import type { Task } from '../../../task.ts';
import { isSameVersion, releasedVersion } from '../../own-version.ts';
import { subtree, type Tree } from '../../tree.ts';
import { ifThere, NOT_SERVED } from '../partial.ts';
import { findFolder } from './load-repository.ts';
import type { Repository } from './repository.ts';

/** A project uses a few dozen pages of a provider, whose archive may be a hundred megabytes. */
const MAX_SINGLE_READS = 60;
const MAX_SINGLE_LISTINGS = 5;

/** `ref` is the tag or commit, where a registry has named it. */
export async function taggedFiles(
  repository: Repository,
  version: string,
  task: Task,
  ref?: string,
): Promise<Tree | undefined> {
  const folder = (await findFolder(repository))?.path;
  if (folder === undefined) return undefined;
  const plain = [`v${version}`, version];
  const name = posix.basename(folder);
  const named = folder ? [`${name}-`, `${name}/`, `${name}@`].flatMap((start) => plain.map((end) => start + end)) : [];
  for (const tag of ref ? [ref] : [...plain, ...named]) {
    if (!(await ifThere(repository.tree(tag).list(folder)))?.length) continue;
    const tree = subtree(refFiles(repository, tag, task), folder);
    // Above a subfolder, a plain tag may number another product.
    const own = folder && plain.includes(tag) ? await releasedVersion(tree) : undefined;
    if (own === undefined || isSameVersion(own, version)) return tree;
  }
  return undefined;
}

function refFiles(repository: Repository, ref: string, task: Task): Tree {
  const listed = repository.tree(ref);
  // GitHub lists every folder in one call. Elsewhere, asking for a file is cheaper than listing the folders above it.
  const listsAll = repository.host.kind === 'github';
  const single: Tree = listsAll ? listed : { ...listed, read: (file) => ifThere(repository.read(ref, file)) };
  const listings = new Set<string>();
  let reads = 0;
  let archive: Promise<Tree | undefined> | undefined;

  async function download(): Promise<Tree | undefined> {
    // An archive leaves out the files that have this attribute.
    if ((await single.read('.gitattributes'))?.includes('export-ignore')) return undefined;
    task.report?.({ message: `Fetching ${repository.place.project} ${ref}` });
    return ifThere(repository.archive(ref), [...NOT_SERVED, 'too-large']);
  }

  async function cheapest(): Promise<Tree> {
    if (reads > MAX_SINGLE_READS || listings.size > MAX_SINGLE_LISTINGS) archive ??= download();
    return (await archive) ?? single;
  }

  return {
    async list(folder) {
      if (listsAll) return listed.list(folder);
      listings.add(folder);
      return (await cheapest()).list(folder);
    },
    async read(file) {
      reads++;
      // Reads that are asked for together are all counted before the first is sent.
      await Promise.resolve();
      return (await cheapest()).read(file);
    },
  };
}
