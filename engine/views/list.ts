/** A view's contents, filtered and put under headings. */

import { countKinds } from '../../parsers/kinds.ts';
import type { Filter, Listing, Row } from '../api.ts';
import { markState, progressOf } from '../review/progress.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { arrange, isHeading, keysOfSlots, toSlots, type Slot } from './arrange.ts';
import { summariseDiff, type Contents } from './contents.ts';
import { entryFilter } from './filter.ts';
import { countBy } from '../../parsers/grouping.ts';
import { reviewReader, type Reviews } from './item-marks.ts';
import type { Item } from './item.ts';
import { toRow } from './rows.ts';

export interface List extends Omit<Listing, 'rows' | 'offset' | 'anchor' | 'problems'> {
  title: string;
  /** What passes the filter, each once. */
  items(limit?: number): Item[];
  /** With the marks as they are now. The rows themselves stay, so that offsets hold while the user marks. */
  rows(offset: number, limit: number): Row[];
  /** The index of the row with this key, or -1. */
  indexOf(key: string): number;
}

/** What holds for the same contents under every filter. */
const prepared = new WeakMap<Contents, { facets: Listing['facets']; readReviews: () => Reviews }>();

export async function buildList(contents: Contents, filter: Filter, settings: Settings, task: Task): Promise<List> {
  const collections = filter.project
    ? await (await import('../impact/collections-used.ts')).collectionsUsed(filter.project, settings, task)
    : undefined;
  const { title, items, by, versions, loose = [] } = contents;
  const matches = entryFilter(filter, collections);
  const { statuses = [], review } = filter;
  const candidates = items.filter(
    ({ entry, status }) =>
      matches(entry) &&
      (by !== 'deadline' || entry.removal !== undefined) &&
      (statuses.length === 0 || (status !== undefined && statuses.includes(status))),
  );
  const { facets, readReviews } = prepared.get(contents) ?? {
    facets: facetsOf(contents),
    readReviews: reviewReader(items.concat(loose), settings.home),
  };
  prepared.set(contents, { facets, readReviews });
  const reviews = readReviews();
  const shown = review ? candidates.filter((item) => markState(reviews.get(item)?.mark) === review) : candidates;

  const whole = shown.length === items.length;
  const slots = arrange(shown, by, versions, whole).concat(
    whole && loose.length > 0 ? toSlots([{ key: 'loose', title: 'Under no version', items: loose }]) : [],
  );
  let known: string[] = [];
  // The first page needs few keys, and scrolling on needs them all.
  const keysUpTo = (count: number): string[] => {
    if (known.length < Math.min(count, slots.length))
      known = keysOfSlots(slots, known.length > 0 ? slots.length : count);
    return known;
  };
  return {
    title,
    total: slots.length,
    entryCount: shown.length,
    unfilteredCount: items.length,
    outline: outlineOf(slots),
    facets,
    diff: contents.diff && summariseDiff(contents.diff),
    review: progressOf(candidates.map((item) => reviews.get(item)?.mark)),
    items: (limit) => shown.slice(0, limit),
    rows(offset, limit) {
      const [keys, current] = [keysUpTo(offset + limit), readReviews()];
      return slots
        .slice(offset, offset + limit)
        .map((slot, index) => (isHeading(slot) ? slot : toRow(keys[offset + index] ?? '', slot, current)));
    },
    indexOf: (key) => keysUpTo(slots.length).indexOf(key),
  };
}

function outlineOf(slots: readonly Slot[]): Listing['outline'] {
  const outline: Listing['outline'] = [];
  slots.forEach((slot, index) => {
    if (isHeading(slot) && slot.level === 1) outline.push({ ...slot, index });
  });
  return outline;
}

function facetsOf({ items, by }: Contents): Listing['facets'] {
  const statuses = { new: 0, reworded: 0, repeated: 0, dropped: 0 };
  for (const { status } of items) if (status) statuses[status]++;
  const entries = items.map(({ entry }) => entry);
  return {
    kinds: countKinds(entries),
    groups: countBy(
      entries.filter(({ group }) => group),
      ({ group = '' }) => [group],
    ),
    hasSubjects: entries.some(({ subjects }) => subjects.length > 0),
    statuses: by === 'status' ? statuses : undefined,
  };
}
