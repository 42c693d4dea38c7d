/** The review marks on a page of hits. */

import { groupBy } from '../../parsers/grouping.ts';
import { goneMarks, markFinder, type Attached } from '../review/attach.ts';
import type { Marks } from '../review/mark-files.ts';
import { sourceMarks, storedMarks } from '../review/source-marks.ts';
import type { Hit } from '../search/hit-list.ts';
import type { IndexedSource } from '../search/indexed-source.ts';
import { markedItems, type Reviews } from './item-marks.ts';

const finders = new WeakMap<Marks, Attached['markOf']>();

/** Undefined where a source has changed since the search. */
export async function hitReviews(hits: readonly Hit[], home: string): Promise<Reviews | undefined> {
  const marked = [];
  for (const [source, own] of groupBy(hits, (hit) => [hit.source])) {
    const marks = storedMarks(home, source);
    if (marks.size === 0) continue;
    const markOf = finders.get(marks) ?? (await finderOf(source, marks, home));
    if (!markOf) return undefined;
    finders.set(marks, markOf);
    marked.push(markedItems(own, { marks, markOf }));
  }
  return new Map(marked.flat());
}

/** The source is parsed only where a mark's entry is gone, since any other entry may be its new wording. */
async function finderOf(source: IndexedSource, marks: Marks, home: string): Promise<Attached['markOf'] | undefined> {
  if (goneMarks(marks, new Set(source.index.ids.split('\n'))).length === 0) return markFinder(marks).markOf;
  const parsed = await source.open();
  return parsed && sourceMarks(home, parsed).markOf;
}
