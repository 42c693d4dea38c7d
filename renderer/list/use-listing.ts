/** The engine's lists, a page at a time. */

import { useQueries, type UseQueryResult } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import type { Input, Listing, ListQuery, Row } from '../../engine/api.ts';
import { engineQuery, useAnswered, useEngine } from '../client/queries.ts';
import type { ListRoute } from '../navigation/route.ts';
import type { Visit } from '../navigation/visit.ts';
import type { Rows } from './rows.ts';

const PAGE_ROWS = 40;
const ROWS_AHEAD = 10;

export interface ListState {
  answer: UseQueryResult<Listing>;
  /** The visit that the answer's data is for: an earlier one while a new list is loading. */
  shown: Visit<ListRoute>;
}

export function queryOf({ at: _at, ...query }: ListRoute): ListQuery {
  return query;
}

export function listInput(route: ListRoute): Input<'list'> {
  return { query: queryOf(route), around: route.at, limit: PAGE_ROWS };
}

/** A search with no text, or a comparison with one side, has no list yet. */
export function hasList(route: ListRoute): boolean {
  if (route.view === 'search') return route.text.trim() !== '';
  return route.view !== 'compare' || route.old.source !== '';
}

export function useListing(visit: Visit<ListRoute>): ListState {
  const answer = useEngine('list', listInput(visit.route), hasList(visit.route));
  return { answer, shown: useAnswered(visit, answer) };
}

interface PagedRows {
  rows: Rows<Row>;
  /** Says which rows are rendered. Their pages, and those just beyond, are fetched. */
  need: (indexes: number[]) => void;
  /** A page that could not be fetched. */
  failed?: UseQueryResult;
}

export function usePagedRows({ id, route }: Visit<ListRoute>, listing: Listing): PagedRows {
  const query = queryOf(route);
  const [needed, setNeeded] = useState<{ visit: string; offsets: number[] }>();
  const { offset: first } = listing;
  const offsets = needed?.visit === id ? needed.offsets : [];
  const asked = offsets.join();
  const need = useCallback(
    (indexes: number[]) => {
      const near = indexes.flatMap((index) => [Math.max(0, index - ROWS_AHEAD), index + ROWS_AHEAD]);
      const next = [...new Set(near.map((index) => index - (index % PAGE_ROWS)))].filter((offset) => offset !== first);
      if (next.join() !== asked) setNeeded({ visit: id, offsets: next });
    },
    [id, first, asked],
  );
  const answers = useQueries({
    queries: offsets
      .filter((offset) => offset < listing.total)
      .map((offset) => engineQuery('rows', { query, offset, limit: PAGE_ROWS })),
  });
  const pages = [listing, ...answers.flatMap(({ data }) => data ?? [])];

  const rows: Rows<Row> = {
    count: listing.total,
    headings: listing.outline,
    at(index) {
      const page = pages.find(({ offset }) => offset <= index && index < offset + PAGE_ROWS);
      return page?.rows[index - page.offset];
    },
    indexOf(key) {
      for (const page of pages) {
        const position = page.rows.findIndex((row) => row.key === key);
        if (position >= 0) return page.offset + position;
      }
      return undefined;
    },
  };
  return { rows, need, failed: answers.find(({ isError }) => isError) };
}
