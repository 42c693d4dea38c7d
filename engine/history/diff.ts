/** The net change between two versions. docs/history.md gives the rules. */

import type { GroupTest } from '../../parsers/lazy-sections.ts';
import { UNRELEASED } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { coversRange } from '../sources/remote/range.ts';
import { netEntries } from './backports.ts';
import { findGaps, isUncharted } from './coverage.ts';
import { findRangeEnd } from './find-version.ts';
import { guidesInRange } from './guides.ts';
import type { Diff, History } from './history.ts';
import { findRoute, pointsOf } from './lineage.ts';
import { rangeRequirements } from './requirements.ts';

export interface DiffOptions {
  /** The two versions are known to exist, as those of a lock file are. One that has no notes is a gap, not an error. */
  exist?: boolean;
  /** The entries of other groups may be left out. */
  groups?: GroupTest;
}

/** `from` and `to` are as typed. Throws where one is unknown, naming the nearest. */
export function diffHistory(history: History, from: string, to: string = 'latest', options: DiffOptions = {}): Diff {
  const known = pointsOf(history);
  const isCredible = (version: string): boolean => options.exist === true || isUncharted(history, known, version);
  const ends = { from: findRangeEnd(history, from, isCredible), to: findRangeEnd(history, to, isCredible) };

  const points = pointsOf(history, [ends.from, ends.to]);
  const indexOf = (version: string): number => {
    const exact = points.findIndex((point) => point.version === version);
    return exact === -1 ? points.findIndex((point) => compareVersions(point.version, version) === 0) : exact;
  };
  const [fromIndex, toIndex] = [indexOf(ends.from), indexOf(ends.to)];
  const downgrade = fromIndex < toIndex;
  const [older, newer] = downgrade ? [ends.to, ends.from] : [ends.from, ends.to];
  const route = findRoute(points, Math.max(fromIndex, toIndex), Math.min(fromIndex, toIndex));

  const gaps = findGaps(history, route);
  if (gaps.length === 0 && !coversRange(history, { from: older, to: newer === UNRELEASED ? undefined : newer })) {
    const message = `Only a part of the notes between ${older} and ${newer} was fetched. Refresh the source.`;
    gaps.push({ from: older, to: newer, message });
  }
  const { entries, alreadyHad } = netEntries(route, options.groups);
  const sideBranch = route.side.map(({ version }) => version);
  const guides = guidesInRange(history, { ...ends, downgrade, sideBranch });
  return {
    ...ends,
    downgrade,
    complete: gaps.length === 0 && history.partial === undefined,
    gaps,
    versions: route.steps.filter(({ notes }) => notes).map(({ version }) => version),
    sideBranch,
    requirements: rangeRequirements(history, route, entries),
    guides: guides.map(({ file, title, version }) => ({ file, title, version })),
    entries,
    alreadyHad,
  };
}
