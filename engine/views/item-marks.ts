/** The review marks on a list's items. */

import type { Filter, Mark, MarkTarget, ReviewProgress } from '../api.ts';
import type { History } from '../history/history.ts';
import { attachMarks } from '../review/attach.ts';
import { readMarks } from '../review/marks.ts';
import { groupBy } from './grouping.ts';
import type { Item } from './item.ts';

/** Holds only the items that have a mark. */
export type Reviews = ReadonlyMap<Item, { target: MarkTarget; mark: Mark }>;

const idsByHistory = new WeakMap<History, ReadonlySet<string>>();

export function targetOf({ source, entry, version }: Item): MarkTarget {
  return { source: source.name, id: entry.id, version, group: entry.group, text: entry.text };
}

export function reviewsOf(items: readonly Item[], home: string): Reviews {
  const reviews = new Map<Item, { target: MarkTarget; mark: Mark }>();
  for (const [source, members] of groupBy(items, (item) => [item.source])) {
    const marks = readMarks(home, source.name);
    if (marks.length === 0) continue;
    const candidates = members.map((item) => ({ ...targetOf(item), versions: item.versions }));
    const attached = attachMarks(marks, candidates, knownIds(source.history));
    for (const [index, item] of members.entries()) {
      const found = attached[index];
      if (found?.mark) reviews.set(item, { target: found.target, mark: found.mark });
    }
  }
  return reviews;
}

/** An entry that was reworded since it was marked needs another look, so it counts as left. */
export function reviewState(item: Item, reviews: Reviews): NonNullable<Filter['review']> {
  const mark = reviews.get(item)?.mark;
  return mark?.status && mark.earlierText === undefined ? mark.status : 'left';
}

export function reviewProgress(items: readonly Item[], reviews: Reviews): ReviewProgress {
  const progress = { total: items.length, left: 0, done: 0, action: 0, irrelevant: 0 };
  for (const item of items) progress[reviewState(item, reviews)]++;
  return progress;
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
