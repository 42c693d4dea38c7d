/** An id is the hash of version, group and text. Marks are stored under ids, so hash and form must never change. */

interface Hash {
  low: number;
  high: number;
}

const SEED: Hash = { low: 0x011c9dc5, high: 0x2545f491 };
const DIGITS = '0123456789abcdefghijklmnopqrstuv';

/** Gives the ids of one version's entries, in their order. Identical entries are told apart by a count. */
export function entryIds(version: string): (text: string, group: string | undefined) => string {
  const ofVersion = hashOf(version, SEED);
  const counts = new Map<number, number>();
  return (text, group) => {
    const { low, high } = hashOf(text, group ? hashOf(group, ofVersion) : ofVersion);
    const count = (counts.get(low ^ high) ?? 0) + 1;
    counts.set(low ^ high, count);
    return base32(low) + base32(high) + (count === 1 ? '' : `-${count}`);
  };
}

/** Two multiplicative hashes of 30 bits, fed two characters at a time. */
function hashOf(text: string, { low, high }: Hash): Hash {
  const last = text.length - 1;
  for (let index = 0; index <= last; index += 2) {
    const pair = text.charCodeAt(index) | (index < last ? text.charCodeAt(index + 1) << 16 : 0);
    low = Math.imul(low ^ pair, 0x2c1b3c6d) ^ (low >>> 13);
    high = Math.imul(high ^ pair, 0x5bd1e995) ^ (high >>> 15);
  }
  return { low: (low ^ (high >>> 16) ^ last) & 0x3fffffff, high: (high ^ (low >>> 16)) & 0x3fffffff };
}

/** Six digits, the lowest first. */
function base32(bits: number): string {
  return String.fromCharCode(
    digit(bits, 0),
    digit(bits, 1),
    digit(bits, 2),
    digit(bits, 3),
    digit(bits, 4),
    digit(bits, 5),
  );
}

function digit(bits: number, place: number): number {
  return DIGITS.charCodeAt((bits >>> (5 * place)) & 31);
}
