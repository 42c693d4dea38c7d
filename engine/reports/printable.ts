/** Reports are printed to terminals too, which obey control characters. Direction overrides disguise text anywhere. */

import { stripVTControlCharacters } from 'node:util';

const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const UNPRINTABLE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Keeps tabs and line breaks. */
export function printable(text: string): string {
  if (text.search(UNPRINTABLE) === -1) return text;
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '');
}

export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, ' ');
}

export function printableJson(data: unknown): string {
  return withEscapes(JSON.stringify(data, null, 2));
}

/** Loses nothing: what `JSON.stringify` has left unprintable is escaped. */
export function withEscapes(json: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(UNPRINTABLE_IN_JSON, escape);
}

/** Such JSON has nothing to escape. */
export function isPlainAscii(json: string): boolean {
  return Buffer.byteLength(json) === json.length && !json.includes('\x7f');
}
