/** A load is limited to whole major versions, which is how packages split their notes over tarballs and branches. */

import { releaseNumbers } from '../../../parsers/version-order.ts';
import type { LoadContext, Snapshot, VersionRange } from '../snapshot.ts';

/** Whether the snapshot has all that its source has for `range`. No range means the whole history. */
export function coversRange({ limitedTo }: Pick<Snapshot, 'limitedTo'>, range?: VersionRange): boolean {
  const [first, last] = majorsOf(limitedTo);
  const [from, to] = majorsOf(range);
  return first <= from && to <= last;
}

/** What a load must fetch: the question's majors, and all that the stored copy has. Undefined for the whole history. */
export function rangeToLoad({ range, previous }: Pick<LoadContext, 'range' | 'previous'>): VersionRange | undefined {
  const ends = [...majorsOf(range), ...(previous ? majorsOf(previous.limitedTo) : [])];
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  if (last < Infinity) return { from: String(first), to: String(last) };
  return first > 0 ? { from: String(first) } : undefined;
}

export function hasMajorOf(range: VersionRange | undefined, version: string): boolean {
  const [first, last] = majorsOf(range);
  const [major = first] = releaseNumbers(version);
  return first <= major && major <= last;
}

/** The lowest and highest major version in a range, which may run backwards. An end that is no version lifts the limit. */
function majorsOf({ from, to }: VersionRange = {}): [first: number, last: number] {
  const majorOf = (version: string): number => Number(/^v?(\d+)(?:\.|$)/i.exec(version.trim())?.[1]);
  const ends = [from ? majorOf(from) : 0, to && to !== 'latest' ? majorOf(to) : Infinity];
  return ends.some(Number.isNaN) ? [0, Infinity] : [Math.min(...ends), Math.max(...ends)];
}
