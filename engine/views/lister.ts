/** Answers list queries, and remembers the last few so that paging and filtering do not start over. */

import type { Api, ListQuery } from '../api.ts';
import { diffHistory } from '../history/diff.ts';
import type { History } from '../history/history.ts';
import type { Library, OpenSource } from '../library/library.ts';
import type { Task } from '../task.ts';
import { compareContents, diffContents, guideContents, timelineContents, type Contents } from './contents.ts';
import { countBy } from '../../parsers/grouping.ts';
import { buildList, type List } from './list.ts';
import { partialNotices, skippedNotices } from './notices.ts';
import { searchList } from './search-list.ts';

const PAGE_ROWS = 100;
const REMEMBERED = 12;

export interface OpenList {
  list: List;
  sources: OpenSource[];
  /** What could not be read, as sentences. */
  problems: string[];
}

export interface Lister {
  open(query: ListQuery, task: Task): Promise<OpenList>;
  list(input: Parameters<Api['list']>[0], task: Task): ReturnType<Api['list']>;
  rows(input: Parameters<Api['rows']>[0], task: Task): ReturnType<Api['rows']>;
  subjects(input: Parameters<Api['subjects']>[0], task: Task): ReturnType<Api['subjects']>;
}

export function createLister(library: Library): Lister {
  const { settings } = library;
  const knownContents = new Map<string, { histories: History[]; contents: Contents }>();
  const knownLists = new Map<string, List>();

  async function contentsOf(
    { filter: _filter, ...query }: Exclude<ListQuery, { view: 'search' }>,
    task: Task,
  ): Promise<{ contents: Contents; sources: OpenSource[] }> {
    const source = await library.open(query.view === 'compare' ? query.new.source : query.source, task);
    const older = query.view === 'compare' ? await library.open(query.old.source, task) : source;
    const sources = [...new Set([older, source])];
    const histories = [older.history, source.history];

    const key = JSON.stringify(query);
    const known = knownContents.get(key);
    if (known?.histories.every((history, index) => history === histories[index])) {
      return { contents: known.contents, sources };
    }
    let contents: Contents;
    if (query.view === 'timeline') contents = timelineContents(source);
    else if (query.view === 'diff')
      contents = diffContents(source, diffHistory(source.history, query.from, query.to), query);
    else if (query.view === 'guide') contents = guideContents(source, query);
    else contents = await compareContents({ ...query.old, source: older }, { ...query.new, source }, task);
    remember(knownContents, key, { histories, contents });
    return { contents, sources };
  }

  async function open(query: ListQuery, task: Task): Promise<OpenList> {
    const { filter = {} } = query;
    if (query.view === 'search') {
      const { sources, skipped } = await library.openAll(query.source, task);
      const list = await searchList(sources, query.text, filter, settings.home, task);
      return { list, sources, problems: [...skippedNotices(skipped), ...partialNotices(sources)] };
    }
    const { contents, sources } = await contentsOf(query, task);
    return { list: await buildList(contents, filter, settings, task), sources, problems: [] };
  }

  return {
    open,

    async list({ query, around, limit = PAGE_ROWS }, task) {
      const { list, problems } = await open(query, task);
      remember(knownLists, JSON.stringify(query), list);
      const { title: _title, items: _items, rows, indexOf, ...shape } = list;
      const anchor = around === undefined ? -1 : indexOf(around);
      const offset = anchor < 0 || limit === 0 ? 0 : anchor - (anchor % limit);
      return { ...shape, offset, rows: rows(offset, limit), anchor: anchor < 0 ? undefined : anchor, problems };
    },

    async rows({ query, offset, limit }, task) {
      const key = JSON.stringify(query);
      const list = knownLists.get(key) ?? (await open(query, task)).list;
      remember(knownLists, key, list);
      return { offset, rows: list.rows(offset, limit) };
    },

    async subjects({ query }, task) {
      if (query.view === 'search') return [];
      return countBy((await contentsOf(query, task)).contents.items, ({ entry }) => entry.subjects);
    },
  };
}

function remember<Value>(known: Map<string, Value>, key: string, value: Value): void {
  known.delete(key);
  known.set(key, value);
  for (const old of [...known.keys()].slice(0, -REMEMBERED)) known.delete(old);
}
