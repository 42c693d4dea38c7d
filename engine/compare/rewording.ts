/** Finds which new text is a rewording of which old one, in time that grows with their number and not its square. */

import { groupBy } from '../../parsers/grouping.ts';
import { backgroundOf, type Background } from './background.ts';
import { differInTopic, overlapOf, wordingOf, type Wording } from './wording.ts';

export interface Pairing<Old, New> {
  older: Old;
  newer: New;
  /** From 0 to 1. */
  likeness: number;
}

interface Profile<Thing> extends Wording {
  thing: Thing;
  weight: number;
}

const MIN_LIKENESS = 0.6;
/** A text is held against at most this many others, which are found through its rarest words. */
const MAX_CANDIDATES = 24;

/**
 * Returns a function that lists the `older` things that a new one may be a rewording of. Only things of one `group`
 * are paired. `around` is every text of both sides, which tells boilerplate from substance.
 */
export function rewordingFinder<
  Old extends { text: string; group?: string },
  New extends { text: string; group?: string },
>(
  older: readonly Old[],
  around: readonly string[],
  mayPair: (older: Old, newer: New) => boolean,
): (newer: New) => Pairing<Old, New>[] {
  const background = backgroundOf(around);
  const profileOf = <Thing extends Old | New>(thing: Thing): Profile<Thing> => {
    const wording = wordingOf(thing.text);
    return { thing, weight: background.weigh([...wording.words]), ...wording };
  };
  const groups = groupBy(older.map(profileOf), ({ thing }) => [thing.group]);
  const byGroupAndWord = new Map([...groups].map(([group, all]) => [group, groupBy(all, ({ words }) => [...words])]));

  return (newer) => {
    const byWord = byGroupAndWord.get(newer.group);
    if (!byWord) return [];
    const profile = profileOf(newer);
    return candidatesFor(profile, byWord)
      .filter(({ thing }) => mayPair(thing, newer))
      .map((old) => ({ older: old.thing, newer, likeness: likenessOf(old, profile, background) }))
      .filter(({ likeness }) => likeness >= MIN_LIKENESS);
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

function candidatesFor<Holder>({ words }: Wording, byWord: ReadonlyMap<string, Holder[]>): Holder[] {
  const rarestFirst = [...words].map((word) => byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
  const candidates = new Set<Holder>();
  for (const holders of rarestFirst) {
    if (candidates.size > 0 && candidates.size + holders.length > MAX_CANDIDATES) break;
    for (const holder of holders.slice(0, MAX_CANDIDATES)) candidates.add(holder);
  }
  return [...candidates];
}

/** The share of words that both have, by count or by weight, whichever is lower. */
function likenessOf(a: Profile<unknown>, b: Profile<unknown>, background: Background): number {
  if (differInTopic(a, b)) return 0;
  const byCount = overlapOf(a.words, b.words);
  if (byCount < MIN_LIKENESS) return byCount;
  const shared = [...a.words].filter((word) => b.words.has(word));
  const eachHasOwnWords = shared.length < Math.min(a.words.size, b.words.size);
  if (eachHasOwnWords && background.isTemplate(shared)) return 0;
  return Math.min(byCount, (2 * background.weigh(shared)) / (a.weight + b.weight));
}
