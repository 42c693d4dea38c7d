/** Puts hits in order without comparing them: ranks are small numbers, and most of a library can be a hit. */

import type { Item, ItemSource } from '../views/item.ts';

interface SourceHits {
  source: ItemSource;
  items: readonly Item[];
  /** For each item. Higher is better, and 0 is no hit. */
  ranks: Uint16Array;
}

export interface HitList {
  total: number;
  page(offset: number, limit: number): Item[];
}

/** Equal ranks keep the order of the sources, and of the items in each. */
export function hitList(found: readonly SourceHits[], highestRank: number): HitList {
  const counts = new Uint32Array(highestRank + 1);
  for (const { ranks } of found) {
    for (let position = 0; position < ranks.length; position++) {
      const rank = ranks[position] ?? 0;
      if (rank > 0) counts[rank] = (counts[rank] ?? 0) + 1;
    }
  }
  return {
    total: counts.reduce((sum, count) => sum + count, 0),
    page(offset, limit) {
      const page: Item[] = [];
      let toSkip = offset;
      for (let rank = highestRank; rank > 0 && page.length < limit; rank--) {
        const count = counts[rank] ?? 0;
        if (toSkip < count) addRanked(page, found, rank, toSkip, limit);
        toSkip = Math.max(0, toSkip - count);
      }
      return page;
    },
  };
}

function addRanked(page: Item[], found: readonly SourceHits[], rank: number, toSkip: number, limit: number): void {
  let seen = 0;
  for (const { source, items, ranks } of found) {
    for (let at = ranks.indexOf(rank); at !== -1; at = ranks.indexOf(rank, at + 1)) {
      if (page.length >= limit) return;
      const item = items[at];
      if (item && seen++ >= toSkip) page.push({ ...item, source });
    }
  }
}
