/** The known words that a mistyped one may stand for. */

import Fuse from 'fuse.js';
import type { SourceIndex } from './source-index.ts';

/** Shorter words, and numbers, are too near to too many others. Fuse takes longer ones only in pieces. */
const CORRECTABLE = /^(?=.*\p{L}{2})[\p{L}\p{N}]{3,32}$/u;
/** From these lengths on, a word may have one wrong letter, or two. Any may have two neighbours swapped. */
const ONE_SLIP_LENGTH = 4;
const TWO_SLIPS_LENGTH = 8;
const SHORT_LIST = 40;

interface Candidate {
  word: string;
  /** How many entries have it. */
  count: number;
  /** How many letters only one of it and the typed word has. */
  strangeLetters: number;
}

const letterSets = new WeakMap<SourceIndex, Int32Array>();

/** The words that take the fewest slips to become `typed`, the likeliest first. */
export function nearestWords(typed: string, indexes: readonly SourceIndex[]): string[] {
  if (!CORRECTABLE.test(typed)) return [];
  const allowed = Number(typed.length >= ONE_SLIP_LENGTH) + Number(typed.length >= TWO_SLIPS_LENGTH);
  const candidates = shortList(typed, allowed, indexes);
  const swaps = swapsOf(typed);
  const options = { keys: ['word'], threshold: allowed / typed.length, ignoreLocation: true, ignoreFieldNorm: true };
  const scored = new Fuse(candidates, { ...options, includeScore: true })
    .search(typed)
    // Fuse finds the typed word inside a longer one at no cost.
    .map(({ item, score = 1 }) => ({
      ...item,
      slips: Math.max(Math.round(score * typed.length), lengthGap(item.word)),
    }))
    .concat(candidates.filter(({ word }) => swaps.has(word)).map((item) => ({ ...item, slips: 1 })))
    .filter(({ word }) => word !== typed)
    .sort((a, b) => a.slips - b.slips || b.count - a.count);
  return [...new Set(scored.filter(({ slips }) => slips === scored[0]?.slips).map(({ word }) => word))];

  function lengthGap(word: string): number {
    return Math.abs(word.length - typed.length);
  }
}

/** Fuse takes too long over a whole vocabulary. It gets the words of about the same length and letters. */
function shortList(typed: string, slips: number, indexes: readonly SourceIndex[]): Candidate[] {
  const typedLetters = letterSet(typed, 0, typed.length);
  const candidates = new Map<string, Candidate>();
  for (const index of indexes) {
    const { vocabulary, wordStarts, useStarts } = index;
    const letters = letterSetsOf(index);
    for (let at = 0; at < letters.length; at++) {
      const start = wordStarts[at] ?? 0;
      const end = (wordStarts[at + 1] ?? 0) - 1;
      if (Math.abs(end - start - typed.length) > slips) continue;
      const strangeLetters = countBits((letters[at] ?? 0) ^ typedLetters);
      if (strangeLetters > 2 * slips) continue;
      const word = vocabulary.slice(start, end);
      const count = (useStarts[at + 1] ?? 0) - (useStarts[at] ?? 0) + (candidates.get(word)?.count ?? 0);
      candidates.set(word, { word, count, strangeLetters });
    }
  }
  const sharedEnds = ({ word }: Candidate): number =>
    Number(word[0] === typed[0]) + Number(word.at(-1) === typed.at(-1));
  const distance = (candidate: Candidate): number => candidate.strangeLetters - sharedEnds(candidate);
  return [...candidates.values()].sort((a, b) => distance(a) - distance(b) || b.count - a.count).slice(0, SHORT_LIST);
}

function swapsOf(word: string): Set<string> {
  const swapAt = (at: number): string => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  return new Set(Array.from({ length: word.length - 1 }, (_, at) => swapAt(at)));
}

function letterSetsOf(index: SourceIndex): Int32Array {
  let sets = letterSets.get(index);
  if (!sets) {
    const { vocabulary, wordStarts } = index;
    sets = new Int32Array(wordStarts.length - 1).map((_, at) =>
      letterSet(vocabulary, wordStarts[at] ?? 0, (wordStarts[at + 1] ?? 0) - 1),
    );
    letterSets.set(index, sets);
  }
  return sets;
}

/** One bit for each letter. Letters outside a to z share bits with them, which only makes the list longer. */
function letterSet(text: string, start: number, end: number): number {
  let bits = 0;
  for (let at = start; at < end; at++) bits |= 1 << (text.charCodeAt(at) % 32);
  return bits;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
