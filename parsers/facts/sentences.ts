import type { Entry } from '../model.ts';

export interface Sentence {
  written: string;
  /** What the rules read: patterns that ignore case take several times as long to compile. Same length as `written`. */
  lower: string;
}

/** Not in "Oct. 2026". Nested items are joined with no full stop, so a verb with a capital starts a sentence too. */
const SENTENCE_END =
  / (?:(?<=[.!?] )(?<!\b(?:e\.g|i\.e|etc|vs)\. )(?!(?<=\b[A-Z][a-z]{2,3}\. )\d)|(?=(?:Require|Remove|Drop|Rename|Deprecate|Change|Add|Fix)[ds]? )(?<![-:\]] ))/;
/** Wording is read this far into an entry. */
const MOST_CHARACTERS = 20_000;

export function sentencesOf({ text, title }: Entry): Sentence[] {
  const opening = text.slice(0, MOST_CHARACTERS);
  // A topic's heading has no full stop to part it from the body.
  const parts = title
    ? [opening.slice(0, title.length), ...opening.slice(title.length + 1).split(SENTENCE_END)]
    : opening.split(SENTENCE_END);
  // İ is the one letter that grows in lower case.
  return parts.map((written) => ({ written, lower: written.replaceAll('İ', 'I').toLowerCase() }));
}

/** Gives words of `sentence.lower` their capitals back. */
export function asWritten(phrase: string, { written, lower }: Sentence): string {
  const start = lower.indexOf(phrase);
  return written.slice(start, start + phrase.length);
}
