/** The gate before all wording rules: only a sentence with a cue, such as "deprecat", is read closely. */

import type { Entry } from '../model.ts';
import { HINT_RULES } from './hint-rules.ts';
import { REMOVAL_CUES } from './removals.ts';
import { REQUIREMENT_CUES } from './requirements.ts';

export interface Sentence {
  written: string;
  /** What the rules read: patterns that ignore case take several times as long to compile. Same length as `written`. */
  lower: string;
  cues: string[];
}

const CUES = new Set([...REQUIREMENT_CUES, ...REMOVAL_CUES, ...HINT_RULES.flatMap(({ cues }) => cues)]);
/** The word boundary makes this twice as fast. */
const ANY_CUE = new RegExp(`\\b(?:${[...CUES].join('|')})`, 'i');
const EVERY_CUE = new RegExp(ANY_CUE.source, 'g');

/** Not in "Oct. 2026". Nested items are joined with no full stop, so a verb with a capital starts a sentence too. */
const SENTENCE_END =
  /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.) (?!(?<=\b[A-Z][a-z]{2,3}\. )\d)| (?=(?:Require|Remove|Drop|Rename|Deprecate|Change|Add|Fix)[ds]? )(?<![-:\]] )/;
/** Wording is read this far into an entry. */
const MOST_CHARACTERS = 20_000;

export function hasAnyCue(text: string): boolean {
  return ANY_CUE.test(text);
}

export function hasCue(sentence: Sentence, cues: readonly string[]): boolean {
  return sentence.cues.some((cue) => cues.includes(cue));
}

export function cuedSentences({ text, title }: Entry): Sentence[] {
  const opening = text.slice(0, MOST_CHARACTERS);
  // A topic's heading has no full stop to part it from the body.
  const parts = title
    ? [opening.slice(0, title.length), ...opening.slice(title.length + 1).split(SENTENCE_END)]
    : opening.split(SENTENCE_END);
  const sentences: Sentence[] = [];
  for (const written of parts) {
    // İ is the one letter that grows in lower case.
    const lower = written.replaceAll('İ', 'I').toLowerCase();
    const cues = lower.match(EVERY_CUE);
    if (cues) sentences.push({ written, lower, cues });
  }
  return sentences;
}

/** Gives words of `sentence.lower` their capitals back. */
export function asWritten(phrase: string, { written, lower }: Sentence): string {
  const start = lower.indexOf(phrase);
  return written.slice(start, start + phrase.length);
}
