/** Says that a source lacks the notes of some releases, where no range is asked for. */

import { cached } from '../../parsers/remember.ts';
import { someOf } from '../../parsers/wording.ts';
import { findGaps } from '../history/coverage.ts';
import type { History } from '../history/history.ts';
import { findRoute, pointsOf } from '../history/lineage.ts';
import type { ItemSource } from './item.ts';

const MOST_GAPS = 2;
const MOST_NAMES = 4;

const known = new WeakMap<History, string[]>();

export function missingHistoryNotices(sources: readonly ItemSource[]): string[] {
  return missingNotices(sources.map(({ name, history }) => ({ name, missing: missingIn(history) })));
}

/** One sentence or none, however many sources there are. */
export function missingNotices(sources: readonly { name: string; missing: string[] }[]): string[] {
  const lacking = sources.filter(({ missing }) => missing.length > 0);
  const [first] = lacking;
  if (!first) return [];
  const names = lacking.map(({ name }) => name);
  const lead = `Part of the history of ${someOf(names, MOST_NAMES)} is missing.`;
  if (lacking.length > 1) return [lead];
  const { missing } = first;
  const more = missing.length > MOST_GAPS ? ['Other releases have no notes either.'] : [];
  return [[lead, ...missing.slice(0, MOST_GAPS), ...more].join(' ')];
}

/** Newest first. */
export function missingIn(history: History): string[] {
  return cached(known, history, () => {
    const points = pointsOf(history);
    const oldest = history.versions.at(-1);
    const start = points.findIndex(({ notes }) => notes === oldest);
    const gaps = oldest && start > 0 ? findGaps(history, findRoute(points, start, 0)) : [];
    const startsLate = oldest && (oldest.ancestor !== undefined || start < points.length - 1);
    return [
      ...gaps.map(({ message }) => message).reverse(),
      ...(startsLate ? [`There are no notes before ${oldest.version}.`] : []),
    ];
  });
}
