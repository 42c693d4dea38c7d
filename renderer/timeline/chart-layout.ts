/** Where each release stands in the chart. */

import type { VersionSummary } from '../../engine/api.ts';
import { compareVersions, isPrerelease, releaseNumbers } from '../../parsers/version-order.ts';
import { WHOLE, type Zoom } from './chart-zoom.ts';

export interface Bar {
  release: VersionSummary;
  /** Along the whole history, from 0 to 1. */
  position: number;
  x: number;
  /** The first release of its major version. */
  isMajor: boolean;
}

interface Label {
  x: number;
  label: string;
}

export interface ChartLayout {
  /** In version order, oldest first. Along time, a backport stands to the right of newer versions. */
  bars: Bar[];
  /** Those within the zoom. */
  visible: Bar[];
  /** Above the bars: the majors whose labels fit or, where fewer than two are in view, the minors too. */
  milestones: (Label & { bar: Bar })[];
  /** Below the axis. */
  ticks: Label[];
}

const LEAST_DATED_SHARE = 0.8;
const SNAP_PIXELS = 6;
const LETTER_WIDTH = 6.5;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** Along time where most releases have a date, else along version order. `versions` are newest first. */
export function layOut(
  versions: readonly VersionSummary[],
  left: number,
  right: number,
  { start, end }: Zoom = WHOLE,
): ChartLayout {
  const releases = versions.toReversed();
  const times = timesOf(releases);
  const values = times ?? releases.map((_release, index) => index);
  const [least, most] = rangeOf(values);
  const length = most - least || 1;
  const xOf = (value: number): number => left + ((right - left) * ((value - least) / length - start)) / (end - start);
  const majors = firstOfEachSeries(releases, 1);
  const bars = releases.map((release, index) => {
    const value = values[index] ?? least;
    return { release, position: (value - least) / length, x: xOf(value), isMajor: majors.has(release) };
  });
  const visible = bars.filter(({ x }) => left - 1 <= x && x <= right + 1);

  const milestones = milestonesOf(visible.toReversed(), releases);
  const ticks = times
    ? timeTicks(least + start * length, least + end * length).map(({ time, label }) => ({ x: xOf(time), label }))
    : visible.filter((bar) => !milestones.some((milestone) => milestone.bar === bar)).map(labelOf);
  return { bars, visible, milestones, ticks: spaced(ticks, 36) };
}

/** A major attracts the pointer, and a release with no entries repels it. Of equally near ones, the highest version. */
export function nearestBar(bars: readonly Bar[], x: number): Bar | undefined {
  const distance = (bar: Bar): number =>
    Math.abs(bar.x - x) + SNAP_PIXELS * (Number(isEmpty(bar)) - Number(bar.isMajor));
  return bars.reduce((nearest, bar) => (nearest && distance(nearest) < distance(bar) ? nearest : bar), bars[0]);
}

/** It has no entries, or the filters hide them all. */
export function isEmpty({ release }: Bar): boolean {
  return !Object.values(release.counts).some(Boolean);
}

/** The two ends of a diff, and each release in it. Along time, some of those can be older than its start. */
export function barsOfDiff(bars: readonly Bar[], diff: { from: string; to: string; versions: string[] }): Bar[] {
  const included = new Set(diff.versions);
  // A version with no notes has no bar, and gets the last one before it, or else the first.
  const ends = [diff.from, diff.to].map(
    (version) => bars.findLast(({ release }) => compareVersions(release.version, version) <= 0) ?? bars[0],
  );
  return bars.filter((bar) => ends.includes(bar) || included.has(bar.release.version));
}

/** What a diff between two bars will hold, oldest first: later backports between them are on side branches. */
export function barsBetween(bars: readonly Bar[], one: number, other: number): Bar[] {
  const between = bars.slice(Math.min(one, other), Math.max(one, other) + 1);
  return between.filter((bar, index) => index === 0 || bar.x <= (between.at(-1) ?? bar).x);
}

/** `bars` are newest first, so that of the releases of one day the highest is labelled. */
function milestonesOf(bars: readonly Bar[], releases: readonly VersionSummary[]): ChartLayout['milestones'] {
  const majors = bars.filter(({ isMajor }) => isMajor).map(labelOf);
  if (majors.length < 2) {
    const minors = firstOfEachSeries(releases, 2);
    return spaced([...majors, ...bars.filter(({ release }) => minors.has(release)).map(labelOf)], 24);
  }
  const short = majors.map((each) => ({ ...each, label: `v${releaseNumbers(each.label)[0]}` }));
  return spaced(spaced(majors, 8).length === majors.length ? majors : short, 4);
}

/** A series shares its first `depth` numbers. A pre-release opens one only until it has a final release. */
function firstOfEachSeries(releases: readonly VersionSummary[], depth: number): Set<VersionSummary> {
  const firsts = new Map<string, VersionSummary>();
  for (const release of releases) {
    const series = releaseNumbers(release.version).slice(0, depth).join('.');
    if (series === '' || release.unreleased) continue;
    const first = firsts.get(series);
    if (!first || (isPrerelease(first.version) && !isPrerelease(release.version))) firsts.set(series, release);
  }
  return new Set(firsts.values());
}

function labelOf(bar: Bar): Label & { bar: Bar } {
  return { bar, x: bar.x, label: bar.release.version };
}

/** A release with no date stands just after the one before it, and unreleased notes after all. */
function timesOf(releases: readonly VersionSummary[]): number[] | undefined {
  const known = releases.map(({ date }) => Date.parse(date ?? '')).filter(Number.isFinite);
  const released = releases.filter(({ unreleased }) => !unreleased);
  const [least, most] = rangeOf(known);
  if (known.length < released.length * LEAST_DATED_SHARE || !(least < most)) return undefined;
  const step = (most - least) / Math.max(50, releases.length * 2);
  let previous = least - step;
  return releases.map(({ date, unreleased }) => {
    previous = Date.parse(date ?? '') || (unreleased ? Math.max(most, previous) : previous) + step;
    return previous;
  });
}

function timeTicks(least: number, most: number): { time: number; label: string }[] {
  const [first, last] = [new Date(least).getUTCFullYear(), new Date(most).getUTCFullYear()];
  const step = last - first > 3 ? 12 : last - first > 1 ? 3 : 1;
  const months = [...MONTHS.keys()].filter((month) => month % step === 0);
  return Array.from({ length: last - first + 1 }, (_unused, index) => first + index)
    .flatMap((year) =>
      months.map((month) => ({
        time: Date.UTC(year, month),
        label: months.length === 1 ? String(year) : `${MONTHS[month]} ${year}`,
      })),
    )
    .filter(({ time }) => least <= time && time <= most);
}

/** Of labels that would be closer than `gap` pixels, the first stays. */
function spaced<Each extends Label>(labels: readonly Each[], gap: number): Each[] {
  const kept: Each[] = [];
  for (const each of labels) {
    const isClear = ({ x, label }: Label): boolean =>
      Math.abs(x - each.x) >= gap + (LETTER_WIDTH * (label.length + each.label.length)) / 2;
    if (kept.every(isClear)) kept.push(each);
  }
  return kept;
}

/** Where the middle of a label goes, so that none of it is cut off at an edge. */
export function centreOf({ x, label }: Label, width: number): number {
  const half = (LETTER_WIDTH * label.length) / 2;
  return Math.max(half, Math.min(width - half, x));
}

export function rangeOf(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}
