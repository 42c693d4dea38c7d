import { readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, RelnotesError } from '../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../parsers/limits.ts';

export function checkFileSize(bytes: number, name: string): void {
  if (bytes > LIMITS.fileBytes) {
    throw new RelnotesError('too-large', `${name} is over the limit of ${LIMITS.fileBytes / MEGABYTE} MB for a file.`);
  }
}

/** UTF-8, or UTF-16 with a byte-order mark. `name` is for messages. */
export function decodeText(bytes: Uint8Array, name: string): string {
  checkFileSize(bytes.length, name);
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.includes('\0')) {
    throw new RelnotesError('unreadable', `${name} is a binary file, or UTF-16 text with no byte-order mark.`);
  }
  return text;
}

/** The code of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Turns a failed read into a message for the user. */
export function readFailure(error: unknown, file: string): RelnotesError {
  if (error instanceof RelnotesError) return error;
  const code = systemCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return new RelnotesError('not-found', `${file} does not exist.`);
  return new RelnotesError('unreadable', `${file} cannot be read (${messageOf(error).split(',')[0]}).`, {
    cause: error,
  });
}

export async function readTextFile(file: string): Promise<string> {
  try {
    const info = await stat(file);
    // A device or a named pipe might never end.
    if (!info.isFile()) throw new RelnotesError('unreadable', `${file} is not a regular file.`);
    checkFileSize(info.size, file);
    return decodeText(await readFile(file), file);
  } catch (error) {
    throw readFailure(error, file);
  }
}
