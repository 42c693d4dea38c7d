/** From a query to its list, with what could not be looked at. */

import { RelnotesError } from '../../parsers/errors.ts';
import { countsForGate } from '../../parsers/marks.ts';
import type { ListQuery, ListSummary } from '../api.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { isLocal } from '../sources/load.ts';
import type { Task } from '../task.ts';
import {
  compareContents,
  diffContents,
  diffItems,
  guideContents,
  timelineContents,
  wantsInterface,
} from './contents.ts';
import type { Contents } from './contents.ts';
import { reachesNewest, summariseDiff } from './diff-summary.ts';
import { entryFilter, type EntryTest } from './filter.ts';
import { summariseInterface } from './interface-summary.ts';
import { reviewReader } from './item-marks.ts';
import { buildList, entryTestOf, type List } from './list.ts';
import { missingHistoryNotices } from './missing-history.ts';
import { ageNotices, partialNotices, staleNotices, warningNotice } from './notices.ts';
import { scopeOf } from './scope.ts';
import { summariseVersion } from './version-summary.ts';

const MOST_CAUSES = 3;

export interface OpenList extends List {
  query: ListQuery;
  summary: ListSummary;
  /** A search has none, as it parses none. */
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

export async function contentsOf(query: ContentsQuery, sides: Sides, library: Library, task: Task): Promise<Contents> {
  const [source] = sides;
  const notes = await notesOf(query, sides, task);
  if (query.view === 'diff' && notes.diff && wantsInterface(query)) {
    const { interfaceContents } = await import('./interface-contents.ts');
    const changes = await interfaceContents(source, notes.diff, library, task);
    return { ...notes, interface: changes, items: query.part === 'interface' ? changes.items : notes.items };
  }
  const subject = historySubject(query, source);
  if (subject === undefined) return notes;
  const { subjectChanges } = await import('./interface-history.ts');
  const { items: all, problems } = await subjectChanges(source, subject, library, task);
  const items = all.filter((item) => notes.versions.some(({ version }) => version === item.version));
  const changes = {
    items,
    compared: items.length > 0,
    isVolatile: problems.length > 0,
    unchecked: problems.map((reason) => ({ reason })),
  };
  return { ...notes, interface: changes, items: notes.items.concat(items) };
}

/** The subject whose interface changes belong in this list. They take downloads only where those are asked for. */
export function historySubject(query: ContentsQuery, { origin }: OpenSource): string | undefined {
  if (query.view !== 'timeline' || query.guides) return undefined;
  return origin.type === 'folder' || query.interface ? query.filter?.subject : undefined;
}

async function notesOf(query: ContentsQuery, [source, newer = source]: Sides, task: Task): Promise<Contents> {
  if (query.view === 'compare') return compareContents({ ...query.old, source }, { ...query.new, source: newer }, task);
  if (query.view === 'guide') return guideContents(source, query);
  try {
    return query.view === 'diff' ? diffContents(source, query) : timelineContents(source, query);
  } catch (error) {
    if (!(error instanceof RelnotesError)) throw error;
    // A version may be missing because of what could not be read.
    const { warnings, partial } = source.history;
    const hiding = warnings.filter((each) => each.hidesEntries && !partial?.includes(each)).slice(0, MOST_CAUSES);
    const causes = [...copyNoticesOf([source]), ...hiding.map(warningNotice)];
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
  const scope = await scopeOf(filter, sources, settings, task, contents.interface?.items);
  const list = buildList(contents, filter, scope.includes, settings.home);
  const keeps = entryTestOf(filter, scope.includes);
  const hasChart = query.view === 'timeline' || query.view === 'diff';
  const filteredVersions =
    keeps && hasChart ? source.history.versions.map((each) => summariseVersion(each, keeps)) : undefined;
  const open = { ...list, query, sources, contents, inScope: scope.includes };

  if (query.view !== 'diff' || !contents.diff) {
    const isWholeHistory = query.view === 'timeline' && query.version === undefined && !query.guides;
    const problems = [
      ...(isWholeHistory ? missingHistoryNotices(sources) : []),
      ...scope.unchecked,
      ...(contents.interface?.unchecked ?? []).map(({ reason }) => reason),
    ];
    return { ...open, summary: { ...list.summary, filteredVersions, problems }, copyNotices: copyNoticesOf(sources) };
  }

  const toNewest = reachesNewest(query);
  const changes = contents.interface && summariseInterface(contents.interface, contents.diff, query, scope.includes);
  const unchecked = [...scope.unchecked, ...(changes?.unchecked ?? [])];
  const diff = {
    ...summariseDiff(contents.diff, source, { ...scope, unchecked }, toNewest),
    interface: changes?.summary,
  };
  if (query.failOn) {
    // Neither the kinds nor the part that is listed may hide a failing entry.
    const kinds = query.failOn.filter((each) => each !== 'unannounced');
    const hasKind = entryFilter({ kinds, hints: filter.hints });
    const listed = query.part === 'guides' || query.part === 'interface' ? contents.items : [];
    const ofKinds = kinds.length > 0 ? diffItems(source, contents.diff.entries).concat(listed) : [];
    const breaks = query.failOn.includes('unannounced') ? (contents.interface?.items ?? []) : [];
    const items = [
      ...new Set([
        ...ofKinds.filter(({ entry }) => hasKind(entry)),
        ...breaks.filter(({ change }) => change?.unannounced),
      ]),
    ];
    const reviews = filter.review && reviewReader(items, settings.home)();
    diff.failing = items.filter(
      (item) => (scope.includes?.(item.entry) ?? true) && countsForGate(reviews?.get(item)?.mark, filter.review),
    ).length;
  }
  // In those two cases, `unchecked` says it.
  const copyNotices = toNewest || isLocal(source.origin) ? [] : [...staleNotices(sources), ...ageNotices(sources)];
  return { ...open, summary: { ...list.summary, diff, filteredVersions, problems: [] }, copyNotices };
}

function copyNoticesOf(sources: readonly OpenSource[]): string[] {
  return [...staleNotices(sources), ...ageNotices(sources), ...partialNotices(sources)];
}
