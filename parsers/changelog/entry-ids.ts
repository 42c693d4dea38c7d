/** An id is the hash of version, group and text. Reviews are stored under ids, so their form must never change. */

import type { Hash } from './fingerprint.ts';

const DIGITS = new TextEncoder().encode('0123456789abcdefghijklmnopqrstuv');

/** An open hash table of pairs, a key and its count, for one version. A `Map` for each slows parsing by a twentieth. */
export function twinTable(mostEntries: number): number[] {
  // oxlint-disable-next-line unicorn/no-new-array
  return new Array<number>(2 * (mostEntries + (mostEntries >> 1) + 1)).fill(0);
}

/** Twins are told apart by a count. */
export function idOf(hash: Hash, twins: number[]): string {
  const key = hash.low ^ hash.high;
  let slot = 2 * (key % (twins.length >> 1));
  while (twins[slot + 1] !== 0 && twins[slot] !== key) slot = (slot + 2) % twins.length;
  const count = (twins[slot + 1] ?? 0) + 1;
  twins[slot] = key;
  twins[slot + 1] = count;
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
