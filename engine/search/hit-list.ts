/** Puts hits in order without comparing them: ranks are small numbers, and most of a library can be a hit. */

import type { Item } from '../views/item.ts';
import type { Hits } from './rank.ts';

export interface HitList {
  total: number;
  page(offset: number, limit: number): Item[];
}

/** Equal ranks keep the order of the items. */
export function hitList(items: readonly Item[], { positions, ranks }: Hits, highestRank: number): HitList {
  const counts = new Uint32Array(highestRank + 1);
  for (let at = 0; at < ranks.length; at++) {
    const rank = ranks[at] ?? 0;
    counts[rank] = (counts[rank] ?? 0) + 1;
  }
  return {
    total: positions.length,
    page(offset, limit) {
      const page: Item[] = [];
      let toSkip = offset;
      for (let rank = highestRank; rank > 0 && page.length < limit; rank--) {
        const count = counts[rank] ?? 0;
        for (let seen = 0, at = -1; toSkip < count && seen < count && page.length < limit; seen++) {
          at = ranks.indexOf(rank, at + 1);
          const item = items[positions[at] ?? 0];
          if (item && seen >= toSkip) page.push(item);
        }
        toSkip = Math.max(0, toSkip - count);
      }
      return page;
    },
  };
}
