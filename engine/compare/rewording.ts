/** Finds which new text is a rewording of which old one, in time that grows with their number and not its square. */

import { groupBy } from '../views/grouping.ts';
import { differInTopic, wordingOf, wordsOf, type Wording } from './wording.ts';

export interface Pairing<Old, New> {
  older: Old;
  newer: New;
  /** From 0 to 1. */
  likeness: number;
}

interface Texted {
  text: string;
}

const MIN_LIKENESS = 0.6;
/** A text is held against at most this many others, which are found through its rarest words. */
const MAX_CANDIDATES = 24;

/**
 * Returns a function that lists the `older` texts that a new one may be a rewording of.
 * `background` is all the texts around: the more of them have a word, the less it counts, so boilerplate counts little.
 */
export function rewordingFinder<Old extends Texted, New extends Texted>(
  older: readonly Old[],
  background: readonly Texted[],
  mayPair: (older: Old, newer: New) => boolean,
): (newer: New) => Pairing<Old, New>[] {
  const weightOf = wordWeights(background);
  const weigh = (words: Iterable<string>): number => [...words].reduce((sum, word) => sum + weightOf(word), 0);
  const profiles = older.map((thing) => {
    const wording = wordingOf(thing.text);
    return { thing, wording, weight: weigh(wording.words) };
  });
  const byWord = groupBy(profiles, ({ wording }) => [...wording.words]);

  function candidatesFor({ words }: Wording): Set<(typeof profiles)[number]> {
    const rarestFirst = [...words].map((word) => byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    const candidates = new Set<(typeof profiles)[number]>();
    for (const holders of rarestFirst) {
      if (candidates.size > 0 && candidates.size + holders.length > MAX_CANDIDATES) break;
      for (const holder of holders.slice(0, MAX_CANDIDATES)) candidates.add(holder);
    }
    return candidates;
  }

  return (newer) => {
    const wording = wordingOf(newer.text);
    const weight = weigh(wording.words);
    return [...candidatesFor(wording)].flatMap((old) => {
      if (!mayPair(old.thing, newer) || differInTopic(old.wording, wording)) return [];
      const shared = weigh([...wording.words].filter((word) => old.wording.words.has(word)));
      const likeness = (2 * shared) / (weight + old.weight);
      return likeness >= MIN_LIKENESS ? [{ older: old.thing, newer, likeness }] : [];
    });
  };
}

/** From new to old. The likest pairs are settled first, and nothing is in two pairs. */
export function bestPairs<Old, New>(pairings: readonly Pairing<Old, New>[]): Map<New, Old> {
  const pairs = new Map<New, Old>();
  const taken = new Set<Old>();
  for (const { older, newer } of pairings.toSorted((a, b) => b.likeness - a.likeness)) {
    if (pairs.has(newer) || taken.has(older)) continue;
    pairs.set(newer, older);
    taken.add(older);
  }
  return pairs;
}

function wordWeights(background: readonly Texted[]): (word: string) => number {
  const counts = new Map<string, number>();
  for (const text of new Set(background.map((each) => each.text))) {
    for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  // A word that only the two wordings have is as telling as a word can be.
  return (word) => 1 / Math.sqrt(Math.max(2, counts.get(word) ?? 0));
}
