/** What to look for in place of a term that matches nothing. */

import { gradeItems, matcherOf } from './match.ts';
import type { SourceIndex } from './source-index.ts';
import { nearestWords } from './spelling.ts';
import { hasWord } from './vocabulary.ts';
import { forEachWord } from './words.ts';

const MAX_CORRECTIONS = 3;
const MAX_TRIES = 12;
const SPLITTABLE = /^\p{L}{5,30}$/u;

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
  if (!SPLITTABLE.test(word)) return [];
  const cuts = Array.from({ length: word.length - 3 }, (_, at) => at + 2);
  return cuts
    .filter((cut) => isKnown(word.slice(cut), indexes) && isKnown(word.slice(0, cut), indexes))
    .flatMap((cut) => ['_', '-', ' '].map((joiner) => word.slice(0, cut) + joiner + word.slice(cut)));
}

function isKnown(word: string, indexes: readonly SourceIndex[]): boolean {
  return indexes.some(({ vocabulary }) => hasWord(vocabulary, word));
}
