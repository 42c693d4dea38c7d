/** The one pass over the characters of an entry. It gives their hash and the cues, sooner than two passes would. */

import { cueAutomaton, type Cues } from '../facts/cues.ts';

/** Reviews are stored under ids that are made of it, so it must never change. */
export interface Hash {
  low: number;
  high: number;
}

export interface Fingerprint extends Hash {
  cues: Cues;
}

const SEED: Hash = { low: 0x011c9dc5, high: 0x2545f491 };
const AUTOMATON = cueAutomaton();

/** The hash is two multiplicative ones of 30 bits, fed two characters at a time. */
export function fingerprintOf(text: string, { low, high }: Hash = SEED): Fingerprint {
  const { columns, next, found } = AUTOMATON;
  const last = text.length - 1;
  let state = AUTOMATON.start;
  let cues = 0;
  for (let index = 0; index <= last; index += 2) {
    const first = text.charCodeAt(index);
    const second = index < last ? text.charCodeAt(index + 1) : 0;
    const pair = first | (second << 16);
    low = Math.imul(low ^ pair, 0x2c1b3c6d) ^ (low >>> 13);
    high = Math.imul(high ^ pair, 0x5bd1e995) ^ (high >>> 15);
    state = next[state + (columns[first] ?? 0)] ?? 0;
    cues |= found[state] ?? 0;
    state = next[state + (columns[second] ?? 0)] ?? 0;
    cues |= found[state] ?? 0;
  }
  return {
    low: (low ^ (high >>> 16) ^ last) & 0x3fffffff,
    high: (high ^ (low >>> 16)) & 0x3fffffff,
    cues: cues | (found[next[state] ?? 0] ?? 0),
  };
}

export function cuesIn(text: string): Cues {
  return fingerprintOf(text).cues;
}
