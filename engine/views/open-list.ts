/** From a query to its list, with what could not be looked at. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { ListQuery, ListSummary } from '../api.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { isLocal } from '../sources/load.ts';
import type { Task } from '../task.ts';
import { compareContents, diffContents, diffItems, guideContents, timelineContents } from './contents.ts';
import type { Contents } from './contents.ts';
import { reachesNewest, summariseDiff } from './diff-summary.ts';
import type { EntryTest } from './filter.ts';
import { reviewReader } from './item-marks.ts';
import { buildList, entryTestOf, stateTest, type List } from './list.ts';
import { missingHistoryNotices } from './missing-history.ts';
import { ageNotices, partialNotices, staleNotices, warningNotices } from './notices.ts';
import { scopeOf } from './scope.ts';
import { summariseVersion } from './version-summary.ts';

export interface OpenList extends List {
  query: ListQuery;
  summary: ListSummary;
  sources: OpenSource[];
  /** A search has none. */
  contents?: Contents;
  /** The state of the stored copies, beside what `summary` says. The app shows that above its tabs. */
  copyNotices: string[];
  inScope?: EntryTest;
}

export type ContentsQuery = Exclude<ListQuery, { view: 'search' }>;

/** The older side of a comparison comes first. */
export type Sides = readonly [OpenSource] | readonly [OpenSource, OpenSource];

export async function openSides(query: ContentsQuery, library: Library, task: Task): Promise<Sides> {
  if (query.view === 'compare') {
    return [await library.open(query.old.source, task), await library.open(query.new.source, task)];
  }
  if (query.view !== 'diff') return [await library.open(query.source, task)];
  const { source, from, to, filter: { subject, groups } = {} } = query;
  // Only the whole history tells a mistyped name from one that the range does not mention.
  return [await library.open(source, { ...task, range: { from: subject || groups?.length ? undefined : from, to } })];
}

export async function contentsOf(query: ContentsQuery, [source, newer = source]: Sides, task: Task): Promise<Contents> {
  if (query.view === 'compare') return compareContents({ ...query.old, source }, { ...query.new, source: newer }, task);
  if (query.view === 'guide') return guideContents(source, query);
  try {
    return query.view === 'diff' ? diffContents(source, query) : timelineContents(source, query);
  } catch (error) {
    if (!(error instanceof RelnotesError)) throw error;
    // A version may be missing because of what could not be read.
    const causes = [...copyNoticesOf([source]), ...warningNotices(source)];
    throw new RelnotesError(error.code, [error.message, ...causes].join(' '));
  }
}

export async function openList(
  query: ContentsQuery,
  contents: Contents,
  sides: Sides,
  { settings }: Library,
  task: Task,
): Promise<OpenList> {
  const { filter = {} } = query;
  const [source] = sides;
  const sources = [...new Map(sides.map((side) => [side.id, side])).values()];
  const scope = await scopeOf(filter, sources, settings, task);
  const list = buildList(contents, filter, scope.includes, settings.home);
  const keeps = entryTestOf(filter, scope.includes);
  const hasChart = query.view === 'timeline' || query.view === 'diff';
  const filteredVersions =
    keeps && hasChart ? source.history.versions.map((each) => summariseVersion(each, keeps)) : undefined;
  const open = { ...list, query, sources, contents, inScope: scope.includes };

  if (query.view !== 'diff' || !contents.diff) {
    const isWholeHistory = query.view === 'timeline' && query.version === undefined && !query.guides;
    const problems = [...(isWholeHistory ? missingHistoryNotices(sources) : []), ...scope.unchecked];
    return { ...open, summary: { ...list.summary, filteredVersions, problems }, copyNotices: copyNoticesOf(sources) };
  }

  const toNewest = reachesNewest(query);
  const diff = summariseDiff(contents.diff, source, scope, toNewest);
  if (query.failOn) {
    // Neither the kinds nor the part that is listed may hide a failing entry.
    const items = diffItems(source, contents.diff.entries).concat(query.part === 'guides' ? contents.items : []);
    const fails = entryTestOf(
      { ...filter, kinds: query.failOn.filter((each) => each !== 'unannounced') },
      scope.includes,
    );
    const isInState = stateTest(filter, filter.review ? reviewReader(items, settings.home)() : new Map());
    diff.failing = items.filter((item) => fails?.(item.entry) && isInState(item)).length;
  }
  // In those two cases, `unchecked` says it.
  const copyNotices = toNewest || isLocal(source.origin) ? [] : [...staleNotices(sources), ...ageNotices(sources)];
  return { ...open, summary: { ...list.summary, diff, filteredVersions, problems: [] }, copyNotices };
}

function copyNoticesOf(sources: readonly OpenSource[]): string[] {
  return [...staleNotices(sources), ...ageNotices(sources), ...partialNotices(sources)];
}
