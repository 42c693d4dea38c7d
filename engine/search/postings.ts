/** Which items have which word, in a few flat arrays that load from the cache without being taken apart. */

import { numberOfWord, runningTotals, vocabularyOf, type Vocabulary } from './vocabulary.ts';

export interface Postings {
  vocabulary: Vocabulary;
  /** By word number, and for the end: where the word's numbers start in `numbers`. */
  starts: Uint32Array;
  numbers: Uint32Array;
}

export function postingsOf(byWord: ReadonlyMap<string, readonly number[]>): Postings {
  const words = [...byWord.keys()].sort();
  const lists = words.map((word) => byWord.get(word) ?? []);
  const starts = runningTotals(lists.map(({ length }) => length));
  const numbers = new Uint32Array(starts.at(-1) ?? 0);
  lists.forEach((list, at) => numbers.set(list, starts[at]));
  return { vocabulary: vocabularyOf(words), starts, numbers };
}

export function postingsFor({ vocabulary, starts, numbers }: Postings, word: string): Iterable<number> {
  const number = numberOfWord(vocabulary, word);
  return number < 0 ? [] : numbers.subarray(starts[number], starts[number + 1]);
}

/** 0 for the word number -1. */
export function countOfPostings({ starts }: Postings, wordNumber: number): number {
  return (starts[wordNumber + 1] ?? 0) - (starts[wordNumber] ?? 0);
}
