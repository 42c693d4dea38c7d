/** Reads and replaces the files that fixes edit. */

import { accessSync, constants, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { messageOf, RelnotesError } from '../../parsers/errors.ts';
import { decodeFile, encodeFile } from '../../parsers/project/file-text.ts';
import { replaceFile } from '../replace-file.ts';
import { isInside } from '../sources/folder-tree.ts';
import { readFailure } from '../text-file.ts';

export interface OpenFile {
  /** Relative to the project, with its links resolved. */
  file: string;
  absolute: string;
  bytes: Uint8Array;
}

/** Throws unless the file is inside the project, holds `expected`, and can be written back byte for byte. */
export function openFile(root: string, file: string, expected: string, since: string): OpenFile {
  try {
    const [realRoot, absolute] = [realpathSync.native(root), realpathSync.native(path.join(root, file))];
    if (!isInside(realRoot, absolute)) throw new RelnotesError('denied', `${file} is outside the project.`);
    const bytes = readFileSync(absolute);
    if (decodeFile(bytes, file) !== expected) throw new RelnotesError('denied', `${file} has changed since ${since}.`);
    encodeFile(expected, bytes, file);
    return { file: path.relative(realRoot, absolute).split(path.sep).join('/'), absolute, bytes };
  } catch (error) {
    throw readFailure(error, file);
  }
}

/** Each file is replaced whole, with its mode and owner. After a failure, those already replaced are put back. */
export async function writeFiles(files: (OpenFile & { text: string })[]): Promise<void> {
  const written: OpenFile[] = [];
  for (const each of files) {
    try {
      // Replacing a file would get past its being read-only.
      accessSync(each.absolute, constants.W_OK);
      await replaceFile(each.absolute, encodeFile(each.text, each.bytes, each.file));
      written.push(each);
    } catch (cause) {
      const restored = await Promise.allSettled(written.map(({ absolute, bytes }) => replaceFile(absolute, bytes)));
      const left = written.filter((_, index) => restored[index]?.status === 'rejected').map(({ file }) => file);
      const outcome = left.length === 0 ? 'No file was changed.' : `Only these were changed: ${left.join(', ')}.`;
      const reason = messageOf(cause).split(',')[0];
      throw new RelnotesError('storage', `${each.file} cannot be written (${reason}). ${outcome}`, { cause });
    }
  }
}
