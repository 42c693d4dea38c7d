/** A search as a list. */

import { skippedNotices } from '../../parsers/wording.ts';
import type { ListQuery, Row } from '../api.ts';
import type { Library, Searchable } from '../library/library.ts';
import { parseQuery } from '../search/query.ts';
import { searchSources } from '../search/search.ts';
import type { Task } from '../task.ts';
import { hitReviews } from './hit-marks.ts';
import { missingNotices } from './missing-history.ts';
import { partialNotices, staleNotices } from './notices.ts';
import type { OpenList } from './open-list.ts';
import { toRow } from './rows.ts';

type SearchQuery = Extract<ListQuery, { view: 'search' }>;

type SearchList = OpenList & Required<Pick<OpenList, 'hits'>>;

/** Hits are read only when they are shown, since one letter can match a whole library. */
export async function openSearch(query: SearchQuery, library: Library, task: Task): Promise<SearchList> {
  const { text, source, filter } = query;
  const widened = source !== undefined && parseQuery(text).source.length > 0;
  const typed = query.sources ?? (widened ? [undefined, source] : [source]);
  const { sources: all, skipped } = await openEach(typed, library, task);
  const { total, kinds, corrections, highlights, page, searched } = await searchSources(all, text, filter, task);
  // For a page that is asked for after one of its sources has changed.
  const searchAgain = (): Promise<SearchList> => openSearch(query, library, {});

  async function rows(offset: number, limit: number): Promise<Row[]> {
    const hits = await page(offset, limit);
    const reviews = hits && (await hitReviews(hits, library.settings.home));
    if (!hits || !reviews) return (await searchAgain()).rows(offset, limit);
    return hits.map((hit) => toRow([hit.source.id, hit.file, hit.entry.id].join(':'), hit, reviews, highlights));
  }

  return {
    query,
    sources: [],
    summary: {
      title: `Search for ${text}`,
      entryCount: total,
      unfilteredCount: Object.values(kinds).reduce((sum, count) => sum + count, 0),
      facets: { kinds, groups: [], hasSubjects: false },
      search: { sources: searched.map(({ name }) => name), widened, corrections, skipped },
      problems: [...skippedNotices(skipped), ...partialNotices(searched), ...missingNotices(searched)],
    },
    copyNotices: staleNotices(searched),
    layout: () => ({ total, outline: [] }),
    items: () => [],
    hits: async (limit = Infinity) => (await page(0, limit)) ?? (await searchAgain()).hits(limit),
    rows,
    indexOf: () => -1,
  };
}

/** Each package in each of these, once. `undefined` stands for the whole library. */
async function openEach(typed: readonly (string | undefined)[], library: Library, task: Task): Promise<Searchable> {
  const parts: Searchable[] = [];
  for (const each of typed) parts.push(await library.openForSearch(each, task));
  return {
    sources: [...new Map(parts.flatMap(({ sources }) => sources).map((source) => [source.id, source])).values()],
    skipped: parts.flatMap(({ skipped }) => skipped),
  };
}
