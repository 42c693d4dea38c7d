/** What to look for in place of a mistyped term, or beside it. */

import type { IndexedSource } from './indexed-source.ts';
import { gradeItems, matcherOf } from './match.ts';
import { countOfPostings } from './postings.ts';
import { nearestWords } from './spelling.ts';
import { numberOfWord } from './vocabulary.ts';
import { forEachWord } from './words.ts';

type Sources = readonly IndexedSource[];

const MAX_CORRECTIONS = 3;
const MAX_TRIES = 12;
const SPLITTABLE = /^\p{L}{5,30}$/u;

/** Authors mistype too. A long word with so few uses may be the same typo as the user's. */
const RARE = { word: /^[a-z]{6,30}$/, uses: 25 };
const MANY_TIMES = 30;

/** For a term that has matches: the far commoner words that it may stand for as well. */
export function commonerSpellings(text: string, sources: Sources): string[] {
  const uses = RARE.word.test(text) ? usesOf(text, sources) : 0;
  if (uses === 0 || uses > RARE.uses) return [];
  const isOtherWord = (word: string): boolean => !word.includes(text) && !text.startsWith(word);
  return nearestWords(text, sources, uses * MANY_TIMES)
    .filter(isOtherWord)
    .slice(0, 1);
}

/** Each result matches something. In an identifier such as `max_retrys`, one word is corrected. */
export function correctionsOf(text: string, sources: Sources): string[] {
  const words: { start: number; end: number }[] = [];
  forEachWord(text, (start, end) => words.push({ start, end }));
  const tries = words
    .filter(({ start, end }) => !isKnown(text.slice(start, end), sources))
    .slice(0, MAX_TRIES)
    .flatMap(({ start, end }) =>
      replacementsOf(text.slice(start, end), sources).map((word) => text.slice(0, start) + word + text.slice(end)),
    );

  const corrections: string[] = [];
  for (const attempt of tries.slice(0, MAX_TRIES)) {
    if (corrections.length === MAX_CORRECTIONS) break;
    // A search for "retry" already finds "retrying".
    if (corrections.some((found) => attempt.startsWith(found))) continue;
    const matcher = matcherOf({ text: attempt, quoted: 'open' });
    if (sources.some((source) => gradeItems(source, matcher))) corrections.push(attempt);
  }
  return corrections;
}

function replacementsOf(word: string, sources: Sources): string[] {
  const nearest = nearestWords(word, sources);
  return nearest.length > 0 ? nearest : splitsOf(word, sources);
}

/** Two words may have run together: `maxretries`. */
function splitsOf(word: string, sources: Sources): string[] {
  if (!SPLITTABLE.test(word)) return [];
  const cuts = Array.from({ length: word.length - 3 }, (_, at) => at + 2);
  return cuts
    .filter((cut) => isKnown(word.slice(cut), sources) && isKnown(word.slice(0, cut), sources))
    .flatMap((cut) => ['_', '-', ' '].map((joiner) => word.slice(0, cut) + joiner + word.slice(cut)));
}

function isKnown(word: string, sources: Sources): boolean {
  return sources.some(({ index }) => numberOfWord(index.words.vocabulary, word) >= 0);
}

function usesOf(word: string, sources: Sources): number {
  return sources.reduce(
    (sum, { index: { words } }) => sum + countOfPostings(words, numberOfWord(words.vocabulary, word)),
    0,
  );
}
