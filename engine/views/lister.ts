/** Answers list queries, and remembers the last few so that paging and filtering do not start over. */

import { countBy } from '../../parsers/grouping.ts';
import type { Input, ListQuery, Output } from '../api.ts';
import type { Library } from '../library/library.ts';
import type { Task } from '../task.ts';
import type { Contents } from './contents.ts';
import type { List } from './list.ts';
import {
  contentsOf,
  historySubject,
  openList,
  openSides,
  type ContentsQuery,
  type OpenList,
  type Sides,
} from './open-list.ts';

const PAGE_ROWS = 100;
const REMEMBERED = 12;

export interface Lister {
  open(query: ListQuery, task: Task): Promise<OpenList>;
  list(input: Input<'list'>, task: Task): Promise<Output<'list'>>;
  rows(input: Input<'rows'>, task: Task): Promise<Output<'rows'>>;
  subjects(input: Input<'subjects'>, task: Task): Promise<Output<'subjects'>>;
}

export function createLister(library: Library): Lister {
  const knownContents = new Map<string, { sides: Sides; contents: Contents }>();
  const knownLists = new Map<string, List>();

  async function currentContents(query: ContentsQuery, task: Task): Promise<{ sides: Sides; contents: Contents }> {
    const sides = await openSides(query, library, task);
    const key = JSON.stringify({ ...query, filter: historySubject(query, sides[0]) });
    const known = knownContents.get(key);
    const holds = known?.sides.every(
      ({ name, history }, at) => history === sides[at]?.history && name === sides[at].name,
    );
    const contents =
      known && holds && !known.contents.interface?.isVolatile
        ? known.contents
        : await contentsOf(query, sides, library, task);
    const current = { sides, contents };
    remember(knownContents, key, current);
    return current;
  }

  async function open(query: ListQuery, task: Task): Promise<OpenList> {
    if (query.view === 'search') return (await import('./search-list.ts')).openSearch(query, library, task);
    const { contents, sides } = await currentContents(query, task);
    return openList(query, contents, sides, library, task);
  }

  return {
    open,

    async list({ query, around, limit = PAGE_ROWS }, task) {
      const list = await open(query, task);
      remember(knownLists, JSON.stringify(query), list);
      const anchor = around === undefined ? -1 : list.indexOf(around);
      const offset = anchor < 0 || limit === 0 ? 0 : anchor - (anchor % limit);
      return {
        ...list.summary,
        ...list.layout(),
        offset,
        rows: await list.rows(offset, limit),
        anchor: anchor < 0 ? undefined : anchor,
      };
    },

    async rows({ query, offset, limit }, task) {
      const key = JSON.stringify(query);
      const list = knownLists.get(key) ?? (await open(query, task));
      remember(knownLists, key, list);
      return { offset, rows: await list.rows(offset, limit) };
    },

    async subjects({ query }, task) {
      if (query.view === 'search') return [];
      return countBy((await currentContents(query, task)).contents.items, ({ entry }) => entry.subjects);
    },
  };
}

function remember<Value>(known: Map<string, Value>, key: string, value: Value): void {
  known.delete(key);
  known.set(key, value);
  for (const old of [...known.keys()].slice(0, -REMEMBERED)) known.delete(old);
}
