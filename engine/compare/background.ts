/** What the texts around two entries say about which of their words are mere boilerplate. */

import { groupBy } from '../../parsers/grouping.ts';
import { wordsOf } from './wording.ts';

export interface Background {
  /** The more texts have a word, the less it adds. */
  weigh(words: readonly string[]): number;
  /** Whether these words are a template: texts other than the two at hand have them all too. */
  isTemplate(words: readonly string[]): boolean;
}

/** The two at hand, and two more. */
const TEMPLATE_USES = 4;
const MAX_LOOKED_AT = 100;

export function backgroundOf(texts: readonly string[]): Background {
  const byWord = groupBy([...new Set(texts)].map(wordsOf), (words) => [...words]);
  const holdersOf = (word: string): Set<string>[] => byWord.get(word) ?? [];
  return {
    // A word that only the two wordings have counts as much as a word can.
    weigh: (words) => words.reduce((sum, word) => sum + 1 / Math.sqrt(Math.max(2, holdersOf(word).length)), 0),
    isTemplate(words) {
      const fewest = words.map(holdersOf).reduce((a, b) => (b.length < a.length ? b : a));
      const uses = fewest.slice(0, MAX_LOOKED_AT).filter((other) => words.every((word) => other.has(word)));
      return uses.length >= TEMPLATE_USES;
    },
  };
}
