import { readFile, stat } from 'node:fs/promises';
import { checkFileSize, decodeText } from '../parsers/decode-text.ts';
import { messageOf, RelnotesError } from '../parsers/errors.ts';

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
