/** A view's contents, filtered and put under headings. */

import { countBy } from '../../parsers/grouping.ts';
import { countKinds } from '../../parsers/kinds.ts';
import { markState, progressOf } from '../../parsers/marks.ts';
import { cached } from '../../parsers/remember.ts';
import type { EntryRow, Filter, Listing, ListSummary, Row } from '../api.ts';
import { arrange, isHeading, keysOfSlots, toSlots, type Slot } from './arrange.ts';
import type { Contents } from './contents.ts';
import { entryFilter, type EntryTest } from './filter.ts';
import { reviewReader, targetOf, type Reviews } from './item-marks.ts';
import type { Item, OutlinedSource } from './item.ts';
import { toRow } from './rows.ts';
import { summariseVersion } from './version-summary.ts';

export interface List {
  summary: Omit<ListSummary, 'problems'>;
  layout(): Pick<Listing, 'total' | 'outline'>;
  /** What passes the filter, each once. A search has `hits` instead. */
  items(): Item[];
  hits?(limit?: number): Promise<Item<OutlinedSource>[]>;
  /** With the marks as they are now. The rows themselves stay, so that offsets hold while the user marks. */
  rows(offset: number, limit: number): Promise<Row[]>;
  /** The index of the row with this key, or -1. */
  indexOf(key: string): number;
  /** Of every entry before the filter. A search has none. */
  wholeReview?(): Pick<EntryRow, 'target' | 'mark'>[];
}

/** What holds for the same contents under every filter. */
const prepared = new WeakMap<Contents, { facets: ListSummary['facets']; readReviews: () => Reviews }>();

/** `inScope` stands for the filter's subject, groups and project. */
export function buildList(contents: Contents, filter: Filter, inScope: EntryTest | undefined, home: string): List {
  const { title, items, by, loose = [] } = contents;
  const { facets, readReviews } = cached(prepared, contents, () => ({
    facets: facetsOf(contents),
    readReviews: reviewReader(items.concat(loose), home),
  }));
  const reviews = readReviews();

  const keeps = entryTestOf(filter, inScope);
  const { statuses = [] } = filter;
  const hasStatus = ({ status }: Item): boolean => statuses.length === 0 || statuses.some((each) => each === status);
  const isInState = stateTest(filter, reviews);
  const kept = items.filter(
    ({ entry, change }) =>
      (keeps?.(entry) ?? true) &&
      (by !== 'deadline' || entry.removal) &&
      (!filter.unannounced || change?.unannounced !== false),
  );
  const inAnyState = kept.filter(hasStatus);
  const shown = inAnyState.filter(isInState);

  // JSON needs no headings.
  let arranged: Slot[] | undefined;
  const slots = (): Slot[] => (arranged ??= slotsOf(contents, shown, keeps));
  let known: string[] = [];
  // The first page needs few keys, and scrolling on needs them all.
  const keysUpTo = (count: number): string[] => {
    if (known.length < Math.min(count, slots().length))
      known = keysOfSlots(slots(), known.length > 0 ? Infinity : count);
    return known;
  };
  return {
    summary: {
      title,
      entryCount: shown.length,
      unfilteredCount: items.length,
      facets: by === 'status' ? { ...facets, statuses: countStatuses(kept.filter(isInState)) } : facets,
      review: progressOf(inAnyState.map((item) => reviews.get(item)?.mark)),
    },
    layout: () => ({ total: slots().length, outline: outlineOf(slots()) }),
    items: () => shown,
    async rows(offset, limit) {
      const [keys, current] = [keysUpTo(offset + limit), readReviews()];
      return slots()
        .slice(offset, offset + limit)
        .map((slot, index) => (isHeading(slot) ? slot : toRow(keys[offset + index] ?? '', slot, current)));
    },
    indexOf: (key) => keysUpTo(Infinity).indexOf(key),
    wholeReview: () => items.map((item) => reviews.get(item) ?? { target: targetOf(item) }),
  };
}

/** The filter's kinds and its scope together. Absent where it has neither. */
export function entryTestOf({ kinds = [], hints }: Filter, inScope: EntryTest | undefined): EntryTest | undefined {
  if (kinds.length === 0) return inScope;
  const hasKind = entryFilter({ kinds, hints });
  return (entry) => hasKind(entry) && (inScope?.(entry) ?? true);
}

function stateTest({ review }: Filter, reviews: Reviews): (item: Item) => boolean {
  return (item) => !review || markState(reviews.get(item)?.mark) === review;
}

function slotsOf({ items, by, versions, loose = [] }: Contents, shown: Item[], keeps: EntryTest | undefined): Slot[] {
  const whole = shown.length === items.length;
  const summaries = by === 'version' ? versions.map((version) => summariseVersion(version, keeps)) : [];
  return arrange(shown, by, summaries, whole).concat(
    whole && loose.length > 0 ? toSlots([{ key: 'loose', title: 'Under no version', items: loose }]) : [],
  );
}

function outlineOf(slots: readonly Slot[]): Listing['outline'] {
  const outline: Listing['outline'] = [];
  slots.forEach((slot, index) => {
    if (isHeading(slot) && slot.level === 1) outline.push({ ...slot, index });
  });
  return outline;
}

function facetsOf({ items }: Contents): ListSummary['facets'] {
  const entries = items.map(({ entry }) => entry);
  return {
    kinds: countKinds(entries),
    groups: countBy(entries, ({ group }) => (group ? [group] : [])),
    hasSubjects: entries.some(({ subjects }) => subjects.length > 0),
  };
}

function countStatuses(items: readonly Item[]): ListSummary['facets']['statuses'] {
  const counts = { new: 0, reworded: 0, repeated: 0, dropped: 0 };
  for (const { status } of items) if (status) counts[status]++;
  return counts;
}
