/** The review marks on a list's items. */

import { groupBy } from '../../parsers/grouping.ts';
import type { MarkTarget, Reviewed } from '../api.ts';
import { candidateOf, entryTarget, sourceMarks, withMark, type SourceMarks } from '../review/source-marks.ts';
import type { Item, OutlinedSource } from './item.ts';

/** Holds only the items that have a mark. */
export type Reviews = ReadonlyMap<Item<OutlinedSource>, Required<Reviewed>>;

export function targetOf(item: Item<OutlinedSource>): MarkTarget {
  return entryTarget(item.source, candidateOf(item), item.file);
}

/** Each call gives the marks as they are now. They are matched to the items again only after they have changed. */
export function reviewReader(items: readonly Item[], home: string): () => Reviews {
  const bySource = [...groupBy(items, (item) => [item.source])];
  let known: { marks: SourceMarks[]; reviews: Reviews } | undefined;
  return () => {
    const marks = bySource.map(([source]) => sourceMarks(home, source));
    if (!known?.marks.every((same, index) => same === marks[index])) {
      known = { marks, reviews: new Map(marks.flatMap((own, index) => markedItems(bySource[index]?.[1] ?? [], own))) };
    }
    return known.reviews;
  };
}

export function markedItems(
  items: readonly Item<OutlinedSource>[],
  { marks, markOf }: Pick<SourceMarks, 'marks' | 'markOf'>,
): [Item<OutlinedSource>, Required<Reviewed>][] {
  if (marks.size === 0) return [];
  return items.flatMap((item) => {
    const stored = markOf(candidateOf(item));
    const reviewed = stored && withMark(targetOf(item), stored);
    return reviewed?.mark ? [[item, { target: reviewed.target, mark: reviewed.mark }]] : [];
  });
}
