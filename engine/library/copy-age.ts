/** Whether a stored copy can be trusted to know the newest release. */

import { isLocal } from '../sources/load.ts';
import type { Origin } from '../sources/snapshot.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

interface Fetched {
  origin: Origin;
  fetchedAt: string;
}

/** When a source last asked the network for releases: through its own origin, else through its fills. */
export function downloadTime(own: Fetched, fills: readonly Fetched[]): string | undefined {
  if (isRemote(own)) return own.fetchedAt;
  return fills
    .filter(isRemote)
    .map(({ fetchedAt }) => fetchedAt)
    .sort()[0];
}

/** Over a day old. A time that is no date, or comes from a clock that ran far ahead, proves nothing either. */
export function isOld(time: string | undefined): boolean {
  return time !== undefined && !(Math.abs(Date.now() - Date.parse(time)) <= DAY_MS);
}

function isRemote({ origin }: Fetched): boolean {
  return origin.type !== 'text' && !isLocal(origin);
}
