import type { Filter } from '../api.ts';
import { searchSources } from '../search/search.ts';
import type { Task } from '../task.ts';
import { reviewReader } from './item-marks.ts';
import type { ItemSource } from './item.ts';
import type { List } from './list.ts';
import { toRow } from './rows.ts';

/** Hits become rows only when they are shown, since one letter can match a whole library. */
export async function searchList(
  sources: ItemSource[],
  text: string,
  filter: Filter,
  home: string,
  task: Task,
): Promise<List> {
  const { total, kinds, corrections, highlights, page } = await searchSources(sources, text, filter, task);
  return {
    title: `Search for ${text}`,
    total,
    entryCount: total,
    unfilteredCount: Object.values(kinds).reduce((sum, count) => sum + count, 0),
    outline: [],
    facets: { kinds, groups: [], hasSubjects: false },
    corrections,
    items: (limit = total) => page(0, limit),
    rows(offset, limit) {
      const items = page(offset, limit);
      const reviews = reviewReader(items, home)();
      return items.map((item) =>
        toRow([item.source.id, item.file, item.entry.id].join(':'), item, reviews, highlights),
      );
    },
    indexOf: () => -1,
  };
}
