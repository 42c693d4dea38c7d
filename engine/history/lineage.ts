/** Which releases a version descends from. Version order alone does not say: 11.4.9 is not in 12.0.0. */

import { compareVersions, newestFirst, versionKey } from '../../parsers/version-order.ts';
import type { History, HistoryVersion } from './history.ts';
import { finalOf, lineOf, triple } from './numbering.ts';

/** A version that is known to exist. */
export interface Point {
  version: string;
  date: string | null;
  notes?: HistoryVersion;
}

/** Every known version, and the `extra` ones, newest first. */
export function pointsOf({ versions, releases }: History, extra: string[]): Point[] {
  const points: Point[] = versions.map((notes) => ({ version: notes.version, date: notes.date, notes }));
  const listed = new Set(versions.map(({ version }) => versionKey(version)));
  for (const release of [...releases, ...extra.map((version) => ({ version, date: null }))]) {
    if (!listed.has(versionKey(release.version))) points.push(release);
    listed.add(versionKey(release.version));
  }
  return newestFirst(points, ({ version }) => version);
}

/** `points[start]` and all that it descends from, newest first. */
export function lineage(points: Point[], start: number): Point[] {
  const line: Point[] = [];
  /** The oldest release so far. Its pre-releases do not count: what came out beside them was still merged into it. */
  let fork: Point | undefined;
  for (let index = start; index < points.length;) {
    const point = points[index] as Point;
    line.push(point);
    if (!fork || compareVersions(finalOf(fork.version), finalOf(point.version)) !== 0) fork = point;
    const ancestor = point.notes?.ancestor;
    index = ancestor === undefined ? skipLateReleases(points, index + 1, fork) : skipTo(points, index + 1, ancestor);
  }
  return line;
}

function skipTo(points: Point[], start: number, ancestor: string): number {
  let index = start;
  while (index < points.length && compareVersions(points[index]?.version ?? '', ancestor) > 0) index++;
  return index;
}

/**
 * Skips the releases that an older line made after `fork` came out. Dates get mistyped, so they are believed only
 * where that line has an earlier release to descend from.
 */
function skipLateReleases(points: Point[], start: number, fork: Point): number {
  const first = points[start];
  if (!first || !fork.date || lineOf(first.version) === lineOf(fork.version)) return start;
  const [major] = triple(first.version);
  const isSameLine = ({ version }: Point): boolean =>
    major === triple(fork.version)[0] ? lineOf(version) === lineOf(first.version) : triple(version)[0] === major;

  for (let index = start; index < points.length; index++) {
    const point = points[index] as Point;
    if (!isSameLine(point)) break;
    if (!point.date || point.date <= fork.date || !looksLikeMaintenance(point, fork)) return index;
  }
  return start;
}

/** A release that breaks things is never left out on the word of a date alone: its file must list it as the later. */
function looksLikeMaintenance({ notes }: Point, fork: Point): boolean {
  const entries = notes?.sections.flatMap((section) => section.entries) ?? [];
  if (!notes || !entries.some(({ kind }) => kind === 'breaking' || kind === 'removed')) return true;
  return notes.file === fork.notes?.file && notes.line < fork.notes.line;
}
