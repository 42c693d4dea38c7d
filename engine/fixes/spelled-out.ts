import { printable } from '../reports/printable.ts';

/** Shows what a terminal would obey, as `\u001b`, where dropping it would hide what a line really holds. */
export function spelledOut(text: string): string {
  return text.replace(/[^\x20-\x7e]/g, (character) =>
    printable(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
