/** The known words that a mistyped one may stand for. */

import Fuse from 'fuse.js';
import type { IndexedSource } from './indexed-source.ts';
import { countOfPostings } from './postings.ts';
import { wordNumbered } from './vocabulary.ts';
import { letterSet } from './words.ts';

/** Shorter words, and numbers, are too near to too many others. Fuse takes longer ones only in pieces. */
const CORRECTABLE = /^(?=.*\p{L}{2})[\p{L}\p{N}]{3,30}$/u;
/** From these lengths on, a word may have one wrong letter, or two. Any may have two neighbours swapped. */
const ONE_TYPO_LENGTH = 4;
const TWO_TYPOS_LENGTH = 8;
/** A swap keeps every letter, so it is likelier than any other single typo. */
const SWAP_TYPOS = 0.5;
const SHORT_LIST = 40;
/** A word that is this many times rarer than the likeliest is mostly someone else's misspelling. */
const TOO_RARE = 10;

interface Candidate {
  word: string;
  /** How many entries have it. */
  count: number;
  /** A rough measure, to choose the short list by. */
  distance: number;
}

/** The words that take the fewest typos to become `typed`, the most used first. Each has `leastUses` or more. */
export function nearestWords(typed: string, sources: readonly IndexedSource[], leastUses: number = 0): string[] {
  if (!CORRECTABLE.test(typed)) return [];
  const allowed = Number(typed.length >= ONE_TYPO_LENGTH) + Number(typed.length >= TWO_TYPOS_LENGTH);
  const candidates = shortList(typed, allowed, sources).filter(({ count }) => count >= leastUses);
  const swaps = swapsOf(typed);
  const swapped = candidates.filter(({ word }) => swaps.has(word)).map((each) => ({ ...each, typos: SWAP_TYPOS }));
  const ranked = [...swapped, ...countTypos(typed, allowed, candidates)].sort(
    (a, b) => a.typos - b.typos || b.count - a.count,
  );
  const [best] = ranked;
  if (!best) return [];
  return ranked
    .filter(({ typos, count }) => typos === best.typos && count * TOO_RARE > best.count)
    .map(({ word }) => word);
}

function countTypos(typed: string, allowed: number, candidates: Candidate[]): (Candidate & { typos: number })[] {
  // Fuse looks for its pattern inside a text. With a sign at each end, it has to account for the whole word.
  const pattern = `^${typed}$`;
  const fuse = new Fuse(candidates, {
    keys: [{ name: 'word', getFn: ({ word }) => `^${word}$` }],
    threshold: allowed / pattern.length,
    ignoreLocation: true,
    ignoreFieldNorm: true,
    includeScore: true,
  });
  return fuse.search(pattern).map(({ item, score = 1 }) => ({ ...item, typos: Math.round(score * pattern.length) }));
}

/** Fuse takes too long over a whole vocabulary. It gets the words of about the same length and letters. */
function shortList(typed: string, typos: number, sources: readonly IndexedSource[]): Candidate[] {
  const typedLetters = letterSet(typed);
  const candidates = new Map<string, Candidate>();
  for (const { index } of sources) {
    const { words, letterSets } = index;
    const { starts } = words.vocabulary;
    for (let number = 0; number < letterSets.length; number++) {
      const length = (starts[number + 1] ?? 0) - (starts[number] ?? 0) - 1;
      if (Math.abs(length - typed.length) > typos) continue;
      const wordLetters = letterSets[number] ?? 0;
      const missing = countBits(typedLetters & ~wordLetters);
      const extra = missing > typos ? Infinity : countBits(wordLetters & ~typedLetters);
      if (extra > typos) continue;
      const word = wordNumbered(words.vocabulary, number);
      const otherEnds = Number(word[0] !== typed[0]) + Number(word.at(-1) !== typed.at(-1));
      const count = (candidates.get(word)?.count ?? 0) + countOfPostings(words, number);
      candidates.set(word, { word, count, distance: missing + extra + otherEnds });
    }
  }
  return [...candidates.values()]
    .sort((a, b) => a.distance - b.distance || b.count - a.count || (a.word < b.word ? -1 : 1))
    .slice(0, SHORT_LIST);
}

function swapsOf(word: string): Set<string> {
  const swapAt = (at: number): string => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  return new Set(Array.from({ length: word.length - 1 }, (_, at) => swapAt(at)));
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
