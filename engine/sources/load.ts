/** From an origin to its snapshot. Each kind of origin loads its code only when it is met. */

import path from 'node:path';
import { checkFileSize } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { readTextFile } from '../text-file.ts';
import { isGenericName } from './file-names.ts';
import { loneDocument } from './new-snapshot.ts';
import type { LoadContext, Origin, Snapshot } from './snapshot.ts';

/** Whether the origin is on this machine's disks. Pasted text is neither there nor remote. */
export function isLocal({ type }: Origin): boolean {
  return type === 'file' || type === 'folder' || type === 'tarball';
}

export async function loadSnapshot(origin: Origin, context: LoadContext): Promise<Snapshot> {
  switch (origin.type) {
    case 'file':
      return fileSnapshot(origin.address);
    case 'folder':
      return (await import('./load-folder.ts')).loadFolder(origin.address, context);
    case 'tarball':
      return (await import('./load-tarball.ts')).loadTarball(origin.address, context);
    case 'text':
      if (context.previous) return context.previous;
      throw new RelnotesError('not-found', 'The pasted text is no longer stored. Paste it again.');
    default:
      return (await import('./remote/load.ts')).loadRemote(origin, context);
  }
}

export function textSnapshot(text: string, name?: string): Snapshot {
  checkFileSize(text.length, 'This text');
  return loneDocument(name?.trim() || 'Pasted text', 'text', text);
}

/** The files and folders whose change calls for a new snapshot. A folder stands for its own entries, not all below it. */
export function watchedPaths(origin: Origin, snapshot: Snapshot): string[] {
  return snapshot.consulted ?? [origin.address];
}

async function fileSnapshot(file: string): Promise<Snapshot> {
  if (file.endsWith('.bundle')) {
    throw new RelnotesError('unreadable', `${file} is a git bundle. Run git clone on it, and open the clone.`);
  }
  const text = await readTextFile(file);
  const names = file.split(path.sep);
  const owner = names.findLastIndex((name) => !isGenericName(name));
  const isCollection = names[owner - 2] === 'ansible_collections';
  const name = isCollection ? `${names[owner - 1]}.${names[owner]}` : names[owner] || path.basename(file);
  return { ...loneDocument(name, path.basename(file), text), upstream: isCollection ? `galaxy:${name}` : undefined };
}
