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
  /** The target and all that it descends from. */
  target: Point[];
  /** The start and all that it descends from. */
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
  const target = lineage(points, targetIndex);
  const onTarget = new Set(target);
  const between = points.slice(targetIndex, startIndex);
  return {
    target,
    start: lineage(points, startIndex),
    steps: between.filter((point) => onTarget.has(point)),
    side: between.filter((point) => !onTarget.has(point)),
  };
}

function lineage(points: Point[], first: number): Point[] {
  const line: Point[] = [];
  // The oldest release so far. Its pre-releases do not count: what came out beside them was still merged into it.
  let fork: Point | undefined;
  let index = first;
  for (let point = points[index]; point; point = points[index]) {
    line.push(point);
    if (!fork || compareVersions(finalOf(fork.version), finalOf(point.version)) !== 0) fork = point;
    const ancestor = point.notes?.ancestor;
    index = ancestor === undefined ? skipLateReleases(points, index + 1, fork) : skipTo(points, index + 1, ancestor);
  }
  return line;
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
