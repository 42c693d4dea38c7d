/** An id is the hash of version, group and text. Reviews are stored under ids, so their form must never change. */

import type { Hash } from './fingerprint.ts';

const DIGITS = new TextEncoder().encode('0123456789abcdefghijklmnopqrstuv');

/** `counts` is shared by the entries of one version, whose twins it tells apart. */
export function idOf(hash: Hash, counts: Map<number, number>): string {
  const key = hash.low ^ hash.high;
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count === 1 ? written(hash) : `${written(hash)}-${count}`;
}

/** In base 32, as one flat string: `toString(32)` and joining take several times as long. */
function written({ low, high }: Hash): string {
  // prettier-ignore
  return String.fromCharCode(
    digit(low, 0), digit(low, 5), digit(low, 10), digit(low, 15), digit(low, 20), digit(low, 25),
    digit(high, 0), digit(high, 5), digit(high, 10), digit(high, 15), digit(high, 20), digit(high, 25),
  );
}

function digit(bits: number, shift: number): number {
  return DIGITS[(bits >>> shift) & 31] ?? 0;
}
