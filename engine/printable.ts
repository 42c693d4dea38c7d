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

/** Loses nothing: what `JSON.stringify` leaves unprintable is escaped. */
export function printableJson(data: unknown, indent: number = 2): string {
  return JSON.stringify(data, null, indent).replace(UNPRINTABLE_IN_JSON, escaped);
}

/** Shows what a terminal would obey, as `\u001b`, where dropping it would hide what a line really holds. */
export function spelledOut(text: string): string {
  return text.replace(/[^\x20-\x7e]/g, (character) =>
    printable(character) === character ? character : escaped(character),
  );
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
