/** A project file's text as it is on disk, and the way back. Spans count in this text. */

import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { decodeText } from '../decode-text.ts';
import { RelnotesError } from '../errors.ts';

/** Keeps the byte-order mark, as U+FEFF, and the line ends. `name` is for messages. */
export function decodeFile(bytes: Uint8Array, name: string): string {
  return (getBOMEncoding(bytes) ? '\ufeff' : '') + decodeText(bytes, name);
}

/**
 * The bytes of `edited`, in the encoding of `original`, from which `decodeFile` made the text before the edit.
 * Refuses a file with invalid bytes, as decoding has lost them.
 */
export function encodeFile(edited: string, original: Uint8Array, name: string): Uint8Array {
  const encoding = getBOMEncoding(original) ?? 'utf-8';
  const encode = (text: string): Uint8Array =>
    encoding === 'utf-8'
      ? new TextEncoder().encode(text)
      : encoding === 'utf-16le'
        ? utf16fromStringLoose(text, 'uint8-le')
        : utf16fromStringLoose(text, 'uint8-be');
  const unedited = encode(decodeFile(original, name));
  if (unedited.length !== original.length || unedited.some((byte, index) => byte !== original[index])) {
    throw new RelnotesError('unreadable', `${name} is not valid ${encoding.toUpperCase()}, so it cannot be edited.`);
  }
  return encode(edited);
}
