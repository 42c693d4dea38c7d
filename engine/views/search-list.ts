/** A search as a list. */

import { skippedNotices } from '../../parsers/wording.ts';
import type { ListQuery } from '../api.ts';
import type { Library, Opened } from '../library/library.ts';
import { parseQuery } from '../search/query.ts';
import { searchSources } from '../search/search.ts';
import type { Task } from '../task.ts';
import { reviewReader } from './item-marks.ts';
import { missingHistoryNotices } from './missing-history.ts';
import { partialNotices, staleNotices } from './notices.ts';
import type { OpenList } from './open-list.ts';
import { toRow } from './rows.ts';

type SearchQuery = Extract<ListQuery, { view: 'search' }>;

/** Hits become rows only when they are shown, since one letter can match a whole library. */
export async function openSearch(query: SearchQuery, library: Library, task: Task): Promise<OpenList> {
  const { text, source, filter } = query;
  const widened = source !== undefined && parseQuery(text).source.length > 0;
  const { sources: all, skipped } = await openEach(
    query.sources ?? (widened ? [undefined, source] : [source]),
    library,
    task,
  );
  const {
    total,
    kinds,
    corrections,
    highlights,
    page,
    searched: sources,
  } = await searchSources(all, text, filter, task);
  return {
    query,
    sources,
    summary: {
      title: `Search for ${text}`,
      entryCount: total,
      unfilteredCount: Object.values(kinds).reduce((sum, count) => sum + count, 0),
      facets: { kinds, groups: [], hasSubjects: false },
      search: { sources: sources.map(({ name }) => name), widened, corrections, skipped },
      problems: [...skippedNotices(skipped), ...partialNotices(sources), ...missingHistoryNotices(sources)],
    },
    copyNotices: staleNotices(sources),
    layout: () => ({ total, outline: [] }),
    items: (limit = total) => page(0, limit),
    rows(offset, limit) {
      const items = page(offset, limit);
      const reviews = reviewReader(items, library.settings.home)();
      return items.map((item) =>
        toRow([item.source.id, item.file, item.entry.id].join(':'), item, reviews, highlights),
      );
    },
    indexOf: () => -1,
  };
}

/** Each package in each of these, once. `undefined` stands for the whole library. */
async function openEach(typed: readonly (string | undefined)[], library: Library, task: Task): Promise<Opened> {
  const parts: Opened[] = [];
  for (const each of typed) parts.push(await library.openAll(each, task));
  return {
    sources: [...new Map(parts.flatMap(({ sources }) => sources).map((source) => [source.id, source])).values()],
    skipped: parts.flatMap(({ skipped }) => skipped),
  };
}
