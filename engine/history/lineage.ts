/** Which releases a version descends from. Version order alone does not say: 11.4.9 is not in 12.0.0. */

import { compareVersions, newestFirst, versionKey } from '../../parsers/version-order.ts';
import type { History, HistoryVersion } from './history.ts';
import { finalOf, lineOf, triple } from './numbering.ts';

/** A version that a range can end at or pass through. */
export interface Point {
  version: string;
  date: string | null;
  notes?: HistoryVersion;
  /** False where only the user says that it exists. */
  listed: boolean;
}

/** The way from an older version, the start, to a newer one, the target. Each list is newest first. */
export interface Route {
  /** The target and what it descends from, down to the end of the first release line that the start shares. */
  target: Point[];
  /** The start and what it descends from, down to the same place. */
  start: Point[];
  /** The releases after the start that the target descends from. */
  steps: Point[];
  /** The other releases after the start, up to the target. */
  side: Point[];
}

const knownPoints = new WeakMap<History, Point[]>();

/** Every known version, and the `typed` ones, newest first. */
export function pointsOf(history: History, typed: string[] = []): Point[] {
  let known = knownPoints.get(history);
  if (!known) {
    const noted = history.versions.map((notes) => ({ version: notes.version, date: notes.date, notes, listed: true }));
    const listed = history.releases.map(({ version, date }) => ({ version, date, notes: undefined, listed: true }));
    knownPoints.set(history, (known = withOthers(noted, listed)));
  }
  const isNew = (version: string): boolean => !known.some((point) => point.version === version);
  const unlisted = typed.filter(isNew).map((version) => ({ version, date: null, notes: undefined, listed: false }));
  return unlisted.length > 0 ? withOthers(known, unlisted) : known;
}

/** Adds those whose version is not there yet. */
function withOthers(own: readonly Point[], others: readonly Point[]): Point[] {
  const points = [...own];
  const keys = new Set(own.map(({ version }) => versionKey(version)));
  for (const point of others) {
    const key = versionKey(point.version);
    if (!keys.has(key)) points.push(point);
    keys.add(key);
  }
  return newestFirst(points, ({ version }) => version);
}

export function findRoute(points: Point[], startIndex: number, targetIndex: number): Route {
  const target: Walk = { passed: [], index: targetIndex };
  const start: Walk = { passed: [], index: startIndex };
  let sharedLine: string | undefined;
  for (let index = targetIndex, point; (point = points[index]); index = Math.min(target.index, start.index)) {
    const here = [target, start].filter((walk) => walk.index === index);
    for (const walk of here) pass(walk, point, points);
    if (here.length === 1) continue;
    sharedLine ??= lineOf(point.version);
    // From here on the two go the same way, and no backport is looked for.
    if (target.fork === start.fork && point.notes && lineOf(point.version) !== sharedLine) break;
  }
  const onTarget = new Set(target.passed);
  const between = points.slice(targetIndex, startIndex);
  return {
    target: target.passed,
    start: start.passed,
    steps: between.filter((point) => onTarget.has(point)),
    side: between.filter((point) => !onTarget.has(point)),
  };
}

/** Goes from a version down through those that it descends from. */
interface Walk {
  passed: Point[];
  /** The place of the next point. */
  index: number;
  /** The oldest release so far. Its pre-releases do not count: what came out beside them was still merged into it. */
  fork?: Point;
}

function pass(walk: Walk, point: Point, points: Point[]): void {
  walk.passed.push(point);
  if (!walk.fork || compareVersions(finalOf(walk.fork.version), finalOf(point.version)) !== 0) walk.fork = point;
  const ancestor = point.notes?.ancestor;
  const next = walk.index + 1;
  walk.index = ancestor === undefined ? skipLateReleases(points, next, walk.fork) : skipTo(points, next, ancestor);
}

function skipTo(points: Point[], first: number, ancestor: string): number {
  let index = first;
  while (index < points.length && compareVersions(points[index]?.version ?? '', ancestor) > 0) index++;
  return index;
}

/**
 * Skips the releases that an older line made after `fork` came out. Dates get mistyped, so they are believed only
 * where that line has an earlier release for `fork` to descend from.
 */
function skipLateReleases(points: Point[], first: number, fork: Point): number {
  const next = points[first];
  if (!next || !fork.date || lineOf(next.version) === lineOf(fork.version)) return first;
  if (hasLastYearsDate(fork, next, points[points.lastIndexOf(fork, first) - 1])) return first;
  const [major] = triple(next.version);
  const isSameMajor = major === triple(fork.version)[0];
  const isInLine = ({ version }: Point): boolean =>
    isSameMajor ? lineOf(version) === lineOf(next.version) : triple(version)[0] === major;

  let index = first;
  for (let point = points[index]; point && isInLine(point); point = points[++index]) {
    // Two minor releases on one day: the later one's heading was copied, date and all.
    if (isSameMajor && point.date === fork.date && triple(point.version)[2] === 0) break;
    if (!point.date || point.date <= fork.date || !looksLikeMaintenance(point, fork, points[index + 1])) return index;
  }
  return first;
}

/** Early in a year, authors still write the old one. Such a release seems to come before all of the last year's. */
function hasLastYearsDate({ date }: Point, older: Point, newer: Point | undefined): boolean {
  if (!date || !older.date) return false;
  const year = date.slice(0, 4);
  const isLateInYear = older.date.startsWith(year) && older.date >= `${year}-07`;
  return date < `${year}-03` && isLateInYear && !newer?.date?.startsWith(year);
}

/** A release that breaks things is never left out on the word of a date alone: its file must list it as the later. */
function looksLikeMaintenance({ notes }: Point, fork: Point, older: Point | undefined): boolean {
  const entries = notes?.sections.flatMap((section) => section.entries) ?? [];
  if (!notes || !entries.some(({ kind }) => kind === 'breaking' || kind === 'removed')) return true;
  // In a file that is in order of version, either way round, one of its two neighbours stands above it.
  return [fork, older].every((other) => other?.notes?.file === notes.file && other.notes.line > notes.line);
}
