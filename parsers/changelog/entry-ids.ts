/** An id is the hash of version, group and text. Reviews are stored under ids, so their form must never change. */

import type { Hash } from './fingerprint.ts';

const DIGITS = new TextEncoder().encode('0123456789abcdefghijklmnopqrstuv');

/** Gives out the ids of one version at a time. Twins are told apart by a count. */
export class EntryIds {
  /** An open hash table of pairs, a key and its count. A `Map` for each version slows parsing by a twentieth. */
  private twins: Int32Array = new Int32Array(0);
  private pairs: number = 0;

  reset(mostEntries: number): void {
    this.pairs = mostEntries + (mostEntries >> 1) + 1;
    if (this.twins.length < 2 * this.pairs) this.twins = new Int32Array(4 * this.pairs);
    else this.twins.fill(0, 0, 2 * this.pairs);
  }

  next(hash: Hash): string {
    const { twins, pairs } = this;
    const key = hash.low ^ hash.high;
    let slot = 2 * (key % pairs);
    while (twins[slot + 1] !== 0 && twins[slot] !== key) slot = (slot + 2) % (2 * pairs);
    const count = (twins[slot + 1] ?? 0) + 1;
    twins[slot] = key;
    twins[slot + 1] = count;
    return count === 1 ? written(hash) : `${written(hash)}-${count}`;
  }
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
