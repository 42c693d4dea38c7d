import path from 'node:path';
import type { Task } from '../task.ts';
import { readBytes } from '../text-file.ts';
import { isSameVersion, releasedVersion } from './own-version.ts';
import { readTree } from './read-tree.ts';
import type { Snapshot } from './snapshot.ts';
import { checkArchiveSize, tarballTree } from './tarball.ts';
import type { Tree } from './tree.ts';

export async function loadTarball(file: string, task: Task): Promise<Snapshot> {
  const name = path.basename(file).replace(/(?:\.tar)?\.\w+$/i, '');
  return readTree(await openTarball(file, task), { name }, task);
}

export async function tarballFiles(file: string, version: string, task: Task): Promise<Tree | undefined> {
  const tree = await openTarball(file, task);
  return isSameVersion(await releasedVersion(tree), version) ? tree : undefined;
}

async function openTarball(file: string, task: Task): Promise<Tree> {
  task.report?.({ message: `Reading ${file}` });
  return tarballTree(readBytes(file, checkArchiveSize), file, task);
}
