/** Lists a project's own files. It only ever reads. */

import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS } from '../../parsers/limits.ts';
import { ROLE_RECEIPT } from '../../parsers/project/ansible/scan.ts';
import type { Unread } from '../../parsers/project/model.ts';
import { joinPath } from '../../parsers/project/paths.ts';
import { MODULE_MANIFEST } from '../../parsers/project/terraform/scan.ts';
import { plural } from '../../parsers/wording.ts';
import { checkpoint, type Task } from '../task.ts';
import { readFailure } from '../text-file.ts';

export interface Listing {
  /** Relative to the project, with forward slashes. */
  files: string[];
  unread: Unread[];
}

const OTHER_TOOLS = new Set(['node_modules', 'site-packages', '__pycache__']);
const HIDDEN_AND_WANTED = new Set(['.ansible', '.collections']);
const INSTALLED_COLLECTION = /(?:^|\/)ansible_collections\/[^/]+\/[^/]+$/;

/** `isWanted` says which files it would matter not to have read. */
export async function listProject(root: string, isWanted: (file: string) => boolean, task: Task): Promise<Listing> {
  const listing: Listing = { files: [], unread: [] };
  const realRoot = realpathSync(root);
  const folders = [''];
  for (const folder of folders) {
    await checkpoint(task);
    for (const entry of ownEntries(root, folder, listing)) {
      const file = folder === '' ? entry.name : `${folder}/${entry.name}`;
      if (entry.name === '.terraform') {
        const manifest = joinPath(folder, MODULE_MANIFEST);
        if (existsSync(path.join(root, manifest))) listing.files.push(manifest);
      } else if (isSkipped(entry, file)) {
        continue;
      } else if (entry.isSymbolicLink()) {
        addLink(realRoot, file, isWanted(file), listing);
      } else {
        (entry.isDirectory() ? folders : listing.files).push(file);
      }
    }
    if (listing.files.length + folders.length > LIMITS.files) {
      throw new RelnotesError('too-large', `${root} holds more than the limit of ${plural(LIMITS.files, 'file')}.`);
    }
  }
  listing.files.sort();
  return listing;
}

/** The files directly in a folder, which may lie outside the project. None where it cannot be read. */
export function listFolder(root: string, folder: string): string[] {
  return ownEntries(root, folder, { files: [], unread: [] })
    .filter((entry) => entry.isFile())
    .map((entry) => joinPath(folder, entry.name));
}

/** Of an installed collection only the manifest matters, and of a Python environment nothing. */
function ownEntries(root: string, folder: string, listing: Listing): Dirent[] {
  try {
    const entries = readdirSync(path.join(root, folder), { withFileTypes: true });
    if (folder !== '' && entries.some(({ name }) => name === 'pyvenv.cfg')) return [];
    const manifest = INSTALLED_COLLECTION.test(folder) ? entries.filter(({ name }) => name === 'MANIFEST.json') : [];
    return manifest.length > 0 ? manifest : entries;
  } catch (error) {
    listing.unread.push({ file: folder || '.', reason: readFailure(error, 'This folder').message });
    return [];
  }
}

function isSkipped(entry: Dirent, file: string): boolean {
  if (entry.isFile() || file.endsWith(ROLE_RECEIPT)) return false;
  return (
    OTHER_TOOLS.has(entry.name) ||
    (entry.name.startsWith('.') && !HIDDEN_AND_WANTED.has(entry.name) && !entry.name.endsWith('.hcl'))
  );
}

/** A link to a folder is never followed: what is inside the project is walked anyway, so there can be no loop. */
function addLink(realRoot: string, file: string, wanted: boolean, listing: Listing): void {
  try {
    const target = realpathSync(path.join(realRoot, file));
    const isFolder = statSync(target).isDirectory();
    const isInside = path.join(target, path.sep).startsWith(path.join(realRoot, path.sep));
    if (isInside && !isFolder) listing.files.push(file);
    else if (!isInside && (isFolder || wanted))
      listing.unread.push({ file, reason: 'It is a link that leads out of the project.' });
  } catch {
    if (wanted) listing.unread.push({ file, reason: 'It is a link that leads nowhere.' });
  }
}
