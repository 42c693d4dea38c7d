/** The one pass over the characters of an entry. It gives their hash and the cues, sooner than two passes would. */

import { cueAutomaton, type Cues } from '../facts/cues.ts';

/** Reviews are stored under ids that are made of it, so it must never change. */
export interface Hash {
  low: number;
  high: number;
}

const SEED: Hash = { low: 0x011c9dc5, high: 0x2545f491 };
const AUTOMATON = cueAutomaton();

/** Of the text that it took last. One serves a whole document, so that an entry costs no object for it. */
export class Fingerprint implements Hash {
  low: number = 0;
  high: number = 0;
  cues: Cues = 0;

  /** The hash is two multiplicative ones of 30 bits, fed two characters at a time. */
  take(text: string, { low, high }: Hash = SEED): this {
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
    this.low = (low ^ (high >>> 16) ^ last) & 0x3fffffff;
    this.high = (high ^ (low >>> 16)) & 0x3fffffff;
    this.cues = cues | (found[next[state] ?? 0] ?? 0);
    return this;
  }
}

const SPARE = new Fingerprint();

export function cuesIn(text: string): Cues {
  return SPARE.take(text).cues;
}
