/** Where each release stands in the chart. */

import type { VersionSummary } from '../../engine/api.ts';
import { releaseNumbers } from '../../parsers/version-order.ts';

export interface Bar {
  release: VersionSummary;
  x: number;
}

export interface ChartLayout {
  /** In version order, oldest first. Along time, a backport stands to the right of newer versions. */
  bars: Bar[];
  ticks: { x: number; label: string }[];
}

const LEAST_DATED_SHARE = 0.8;
const TICK_SPACING = 64;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** Along time where most releases have a date, else along version order. `versions` are newest first. */
export function layOut(versions: readonly VersionSummary[], left: number, right: number): ChartLayout {
  const releases = versions.toReversed();
  const times = timesOf(releases);
  const values = times ?? releases.map((_release, index) => index);
  const [least, most] = rangeOf(values);
  const xOf = (value: number): number => left + ((right - left) * (value - least)) / (most - least || 1);
  const bars = releases.map((release, index) => ({ release, x: xOf(values[index] ?? least) }));
  const ticks = times ? timeTicks(least, most).map(({ time, label }) => ({ x: xOf(time), label })) : versionTicks(bars);
  return { bars, ticks: spaced(ticks) };
}

/** Of releases at the same place, the highest version. */
export function nearestBar(bars: readonly Bar[], x: number): number {
  let nearest = 0;
  for (const [index, bar] of bars.entries()) {
    if (Math.abs(bar.x - x) <= Math.abs((bars[nearest]?.x ?? 0) - x)) nearest = index;
  }
  return nearest;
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
  const months = last - first > 2 ? [0] : MONTHS.map((_name, month) => month);
  return Array.from({ length: last - first + 1 }, (_unused, index) => first + index)
    .flatMap((year) =>
      months.map((month) => ({
        time: Date.UTC(year, month),
        label: months.length === 1 ? String(year) : `${MONTHS[month]} ${year}`,
      })),
    )
    .filter(({ time }) => least <= time && time <= most);
}

/** The first release of each major version or, where there are few of those, any release. */
function versionTicks(bars: readonly Bar[]): ChartLayout['ticks'] {
  const majorOf = (bar?: Bar): number | undefined => bar && releaseNumbers(bar.release.version)[0];
  const majors = bars.filter((bar, index) => majorOf(bar) !== majorOf(bars[index - 1]));
  return (majors.length > 3 ? majors : bars).map(({ x, release }) => ({ x, label: release.version }));
}

function spaced(ticks: ChartLayout['ticks']): ChartLayout['ticks'] {
  let free = -Infinity;
  return ticks.filter(({ x, label }) => {
    if (x < free) return false;
    free = x + Math.max(TICK_SPACING, label.length * 11);
    return true;
  });
}

function rangeOf(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}
