import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { checkFileSize, decodeText } from '../parsers/decode-text.ts';
import { messageOf, RelnotesError } from '../parsers/errors.ts';
import { LIMITS } from '../parsers/limits.ts';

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

/** The text of a file's bytes, unpacked where its name ends in `.gz`. */
export function decodeFile(bytes: Uint8Array, name: string): string {
  if (!/\.gz$/i.test(name)) return decodeText(bytes, name);
  try {
    return decodeText(gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes }), name);
  } catch (error) {
    if (systemCode(error) === 'ERR_BUFFER_TOO_LARGE') checkFileSize(Infinity, name);
    throw readFailure(error, name);
  }
}

export async function readTextFile(file: string): Promise<string> {
  return decodeFile(readBytes(file, checkFileSize), file);
}

/** A package has thousands of small files, and a trip to Node's thread pool costs more than reading one. */
export function readBytes(file: string, checkSize: (bytes: number, name: string) => void): Buffer {
  try {
    const info = statSync(file);
    // A device or a named pipe might never end.
    if (!info.isFile()) throw new RelnotesError('unreadable', `${file} is not a regular file.`);
    checkSize(info.size, file);
    return readFileSync(file);
  } catch (error) {
    throw readFailure(error, file);
  }
}
