/** Puts hits in order without comparing them: ranks are small numbers, and most of a library can be a hit. */

import { groupBy } from '../../parsers/grouping.ts';
import type { Item } from '../views/item.ts';
import type { IndexedSource } from './indexed-source.ts';
import type { Hits } from './rank.ts';

export type Hit = Item<IndexedSource>;

export interface HitList {
  total: number;
  /** Reads only these entries. Undefined where a source has changed since the search. */
  page(offset: number, limit: number): Promise<Hit[] | undefined>;
}

interface Place {
  source: IndexedSource;
  position: number;
}

/** Equal ranks keep the order of the sources and their items. */
export function hitList(bySource: readonly Hits[]): HitList {
  return {
    total: bySource.reduce((sum, { positions }) => sum + positions.length, 0),
    page: (offset, limit) => readHits(placesOf(bySource, offset, limit)),
  };
}

function placesOf(bySource: readonly Hits[], offset: number, limit: number): Place[] {
  const places: Place[] = [];
  const highestRank = bySource.reduce((highest, { counts }) => Math.max(highest, counts.length - 1), 0);
  let toSkip = offset;
  for (let rank = highestRank; rank > 0 && places.length < limit; rank--) {
    for (const { source, positions, ranks, counts } of bySource) {
      const count = counts[rank] ?? 0;
      for (let seen = 0, at = -1; toSkip < count && seen < count && places.length < limit; seen++) {
        at = ranks.indexOf(rank, at + 1);
        if (seen >= toSkip) places.push({ source, position: positions[at] ?? 0 });
      }
      toSkip = Math.max(0, toSkip - count);
    }
  }
  return places;
}

async function readHits(places: readonly Place[]): Promise<Hit[] | undefined> {
  const hits = new Map<Place | undefined, Hit>();
  for (const [source, own] of groupBy(places, (place) => [place.source])) {
    const items = await source.itemsAt(own.map(({ position }) => position));
    if (!items) return undefined;
    items.forEach((item, at) => hits.set(own[at], { ...item, source }));
  }
  return places.flatMap((place) => hits.get(place) ?? []);
}
