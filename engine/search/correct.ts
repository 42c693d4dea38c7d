/** What to look for in place of a mistyped term, or beside it. */

import { gradeItems, matcherOf } from './match.ts';
import type { SourceIndex } from './source-index.ts';
import { nearestWords } from './spelling.ts';
import { numberOfWord } from './vocabulary.ts';
import { forEachWord } from './words.ts';

const MAX_CORRECTIONS = 3;
const MAX_TRIES = 12;
const SPLITTABLE = /^\p{L}{5,30}$/u;

/** Authors mistype too. A long word with so few uses may be the same slip as the user's. */
const RARE = { word: /^[a-z]{6,30}$/, uses: 25 };
const MANY_TIMES = 30;

/** For a term that has matches: the far commoner words that it may stand for as well. */
export function commonerSpellings(text: string, indexes: readonly SourceIndex[]): string[] {
  const uses = RARE.word.test(text) ? usesOf(text, indexes) : 0;
  if (uses === 0 || uses > RARE.uses) return [];
  const isOtherWord = (word: string): boolean => !word.includes(text) && !text.startsWith(word);
  return nearestWords(text, indexes, uses * MANY_TIMES)
    .filter(isOtherWord)
    .slice(0, 1);
}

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
  return usesOf(word, indexes) > 0;
}

function usesOf(word: string, indexes: readonly SourceIndex[]): number {
  return indexes.reduce((sum, { vocabulary, useStarts }) => {
    const number = numberOfWord(vocabulary, word);
    return number < 0 ? sum : sum + (useStarts[number + 1] ?? 0) - (useStarts[number] ?? 0);
  }, 0);
}
