/** The entries that tell of a change in an interface. */

import { subjectMatches } from '../../parsers/facts/subjects.ts';
import type { DiffEntry } from '../history/history.ts';

/** Those that name one of the `options`, and are about `subject`. With no subject, any entry may be. */
export function entriesNaming(entries: DiffEntry[], subject: string | undefined, options: string[]): DiffEntry[] {
  return entries.filter(({ entry: { text, subjects } }) => {
    if (!options.some((option) => hasWord(text, option))) return false;
    return subject === undefined || hasWord(text, subject) || subjects.some((each) => subjectMatches(each, subject));
  });
}

function hasWord(text: string, word: string): boolean {
  return text.includes(word) && text.split(/[^\w-]+/).includes(word);
}
