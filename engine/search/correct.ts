/** What to look for in place of a term that matches nothing. */

import { gradeItems, matcherOf } from './match.ts';
import type { SourceIndex } from './source-index.ts';
import { nearestWords } from './spelling.ts';
import { forEachWord } from './words.ts';

const MAX_CORRECTIONS = 3;
const MAX_TRIES = 12;

/** Each result matches something. In an identifier such as `max_retrys`, one word is corrected. */
export function correctionsOf(text: string, indexes: readonly SourceIndex[]): string[] {
  const words: { start: number; end: number; known: boolean }[] = [];
  forEachWord(text, (start, end) => {
    const needle = ` ${text.slice(start, end)} `;
    words.push({ start, end, known: indexes.some(({ vocabulary }) => vocabulary.includes(needle)) });
  });
  const tries = words
    .filter(({ known }) => !known)
    .slice(0, MAX_TRIES)
    .flatMap(({ start, end }) =>
      nearestWords(text.slice(start, end), indexes).map((word) => text.slice(0, start) + word + text.slice(end)),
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
