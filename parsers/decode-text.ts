import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { RelnotesError } from './errors.ts';
import { LIMITS, MEGABYTE } from './limits.ts';

export function checkFileSize(bytes: number, name: string): void {
  if (bytes > LIMITS.fileBytes) {
    throw new RelnotesError('too-large', `${name} is over the limit of ${LIMITS.fileBytes / MEGABYTE} MB for a file.`);
  }
}

/** UTF-8, or UTF-16 with a byte-order mark. `name` is for messages. */
export function decodeText(bytes: Uint8Array, name: string): string {
  checkFileSize(bytes.length, name);
  const text = legacyHookDecode(bytes, 'utf-8');
  // The bytes are searched far sooner than a text with wide characters is.
  if (bytes.includes(0) && text.includes('\0')) {
    throw new RelnotesError('unreadable', `${name} is a binary file, or UTF-16 text with no byte-order mark.`);
  }
  return text;
}

export function startsAsWebPage(text: string): boolean {
  return /^\s*<(?:!doctype html|html)\b/i.test(text);
}
