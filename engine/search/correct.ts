/** What to look for in place of a term that matches nothing. */

import { gradeItems, matcherOf } from './match.ts';
import type { SourceIndex } from './source-index.ts';
import { nearestWords } from './spelling.ts';
import { forEachWord } from './words.ts';

const MAX_CORRECTIONS = 3;
const MAX_TRIES = 12;
const MIN_HEAD_LENGTH = 3;

/** Each result matches something. In an identifier such as `max_retrys`, one word is corrected. */
export function correctionsOf(text: string, indexes: readonly SourceIndex[]): string[] {
  const words: { start: number; end: number }[] = [];
  forEachWord(text, (start, end) => words.push({ start, end }));
  const tries = words
    .filter(({ start, end }) => !isKnown(text.slice(start, end), indexes))
    .slice(0, MAX_TRIES)
    .flatMap(({ start, end }) =>
      replacementsOf(text.slice(start, end), indexes).map((word) => text.slice(0, start) + word + text.slice(end)),
    );

  const corrections: string[] = [];
  for (const attempt of tries.slice(0, MAX_TRIES)) {
    if (corrections.length === MAX_CORRECTIONS) break;
    // A search for "retry" already finds "retrying".
    if (corrections.some((found) => attempt.startsWith(found))) continue;
    const matcher = matcherOf({ text: attempt, quoted: 'open' });
    if (indexes.some((index) => gradeItems(index, matcher))) corrections.push(attempt);
  }
  return corrections;
}

function replacementsOf(word: string, indexes: readonly SourceIndex[]): string[] {
  const nearest = nearestWords(word, indexes);
  return nearest.length > 0 ? nearest : splitsOf(word, indexes);
}

/** Two words may have run together: `maxretries`. */
function splitsOf(word: string, indexes: readonly SourceIndex[]): string[] {
  const needle = ` ${word.slice(0, MIN_HEAD_LENGTH)}`;
  const cuts = new Set<number>();
  for (const { vocabulary } of indexes) {
    for (let at = vocabulary.indexOf(needle); at !== -1; at = vocabulary.indexOf(needle, at + 1)) {
      const head = vocabulary.slice(at + 1, vocabulary.indexOf(' ', at + 1));
      if (word.startsWith(head) && /^\p{L}{2}/u.test(word.slice(head.length))) cuts.add(head.length);
    }
  }
  return [...cuts]
    .filter((cut) => isKnown(word.slice(cut), indexes))
    .flatMap((cut) => ['_', '-', ' '].map((joiner) => word.slice(0, cut) + joiner + word.slice(cut)));
}

function isKnown(word: string, indexes: readonly SourceIndex[]): boolean {
  return indexes.some(({ vocabulary }) => vocabulary.includes(` ${word} `));
}
