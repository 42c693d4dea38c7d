/** The review marks on a list's items. */

import type { Mark, MarkTarget } from '../api.ts';
import type { History } from '../history/history.ts';
import { attachMarks } from '../review/attach.ts';
import type { StoredMark } from '../review/mark-files.ts';
import { readMarks } from '../review/marks.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Item, ItemSource } from './item.ts';

interface Review {
  target: MarkTarget;
  mark: Mark;
}

/** Holds only the items that have a mark. */
export type Reviews = ReadonlyMap<Item, Review>;

const idsByHistory = new WeakMap<History, ReadonlySet<string>>();

export function targetOf({ source, entry, version }: Item): MarkTarget {
  return { source: source.name, id: entry.id, version, group: entry.group, text: entry.text };
}

/** Each call gives the marks as they are now. They are matched to the items again only after they have changed. */
export function reviewReader(items: readonly Item[], home: string): () => Reviews {
  const bySource = [...groupBy(items, (item) => [item.source])];
  let known: { marks: (readonly StoredMark[])[]; reviews: Reviews } | undefined;
  return () => {
    const marks = bySource.map(([source]) => readMarks(home, source.name));
    if (!known?.marks.every((same, index) => same === marks[index])) {
      const reviews = bySource.flatMap(([source, members], index) => attach(marks[index] ?? [], members, source));
      known = { marks, reviews: new Map(reviews) };
    }
    return known.reviews;
  };
}

function attach(marks: readonly StoredMark[], items: readonly Item[], source: ItemSource): [Item, Review][] {
  if (marks.length === 0) return [];
  const candidates = items.map((item) => ({ ...targetOf(item), versions: item.versions }));
  return attachMarks(marks, candidates, knownIds(source.history)).flatMap(({ target, mark }, index) => {
    const item = items[index];
    return item && mark ? [[item, { target, mark }]] : [];
  });
}

function knownIds(history: History): ReadonlySet<string> {
  let ids = idsByHistory.get(history);
  if (!ids) {
    const versions = [...history.versions, ...history.guides.flatMap(({ changelog }) => changelog.versions)];
    ids = new Set(versions.flatMap(({ sections }) => sections.flatMap(({ entries }) => entries.map(({ id }) => id))));
    idsByHistory.set(history, ids);
  }
  return ids;
}
