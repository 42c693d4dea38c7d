/** An id is a 60-bit hash of version, group and text. Reviews are stored under ids, so the hash must never change. */

interface Hash {
  low: number;
  high: number;
}

const SEED: Hash = { low: 0x011c9dc5, high: 0x2545f491 };

/** Gives ids to the entries of one version. Twins are told apart by a count. */
export function idMaker(version: string): (group: string | undefined, text: string) => string {
  const start = mix(SEED, version);
  const counts = new Map<number, number>();
  return (group, text) => {
    const hash = mix(group ? mix(start, group) : start, text);
    const key = hash.low ^ hash.high;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? written(hash) : `${written(hash)}-${count}`;
  };
}

/** Two multiplicative hashes, fed two characters at a time. */
function mix({ low, high }: Hash, text: string): Hash {
  const last = text.length - 1;
  for (let index = 0; index <= last; index += 2) {
    const pair = text.charCodeAt(index) | (index < last ? text.charCodeAt(index + 1) << 16 : 0);
    low = Math.imul(low ^ pair, 0x2c1b3c6d) ^ (low >>> 13);
    high = Math.imul(high ^ pair, 0x5bd1e995) ^ (high >>> 15);
  }
  return { low: (low ^ (high >>> 16) ^ last) & 0x3fffffff, high: (high ^ (low >>> 16)) & 0x3fffffff };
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
  return '0123456789abcdefghijklmnopqrstuv'.charCodeAt((bits >>> shift) & 31);
}
