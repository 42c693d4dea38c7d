/** The words without which a rule cannot apply. One pass finds them all, so that most rules never read most entries. */

const SECURITY_NEWS = ['fix', 'issue', 'flaw', 'hole', 'risk', 'advisor', 'release', 'reasons', 'concern'].map(
  (word) => ` security ${word}`,
);

/** In lower case. A space stands for any character that is no part of a word, and for either end of the text. */
export const CUE_WORDS = {
  advisory: [' cve ', ' ghsa '],
  breaking: ['break', 'backward'],
  change: [' chang', ' switch', ' increas', ' decreas', ' reduc', ' rais', ' lower', ' bump', ' updat', ' upgrad'],
  dataSource: [' data ', ' datasource'],
  default: [' default ', ' defaults '],
  deprecation: [' deprecat', ' obsolete'],
  ending: [' remov', ' drop', ' no longer', ' disallowed', ' retired', ' stop working'],
  future: [' will ', ' removal', ' to be removed'],
  gone: [' been ', ' was ', ' were ', ' no longer '],
  made: [' made ', ' make', ' mark', ' action '],
  minimum: [' minimum '],
  now: [' now '],
  pluginType: ['module', 'plugin', 'lookup', 'filter', 'role', 'callback'],
  removal: [' remove', ' drop', ' no longer'],
  rename: [' rename'],
  required: [' required ', ' mandatory '],
  requirement: [' require', ' minimal ', ' oldest', ' msrv', ' supports '],
  resource: [' resource ', ' resources '],
  retirement: ['deprecat', 'remov', 'renam', 'instead', 'favor', 'favour', 'supersede'],
  security: [
    ...SECURITY_NEWS,
    ' vulnerab',
    ' xss',
    ' csrf',
    ' redos',
    ' injection',
    ' traversal',
    ' denial',
    ' leak',
    ' expos',
  ],
} as const;

/** A set of cues, one bit for each. */
export type Cues = number;

export const CUE = Object.fromEntries(Object.keys(CUE_WORDS).map((name, index) => [name, 1 << index])) as Readonly<
  Record<keyof typeof CUE_WORDS, Cues>
>;

/** An Aho-Corasick automaton. From a state, a character leads to `next[state + columns[its code]]`. */
export interface CueAutomaton {
  columns: Uint8Array;
  next: Uint16Array;
  /** The cues that end at a state. */
  found: Int32Array;
  start: number;
}

/** The gap between words, the letters, and what else a word may hold. */
const ALPHABET = ' abcdefghijklmnopqrstuvwxyz_';
const ROW = ALPHABET.length;

export function cueAutomaton(): CueAutomaton {
  const columns = new Uint8Array(0x10000);
  for (let column = 1; column < ROW; column++) {
    columns[ALPHABET.charCodeAt(column)] = columns[ALPHABET.toUpperCase().charCodeAt(column)] = column;
  }
  columns.fill(ROW - 1, '0'.charCodeAt(0), '9'.charCodeAt(0) + 1);

  let walks = Object.values(CUE_WORDS).flatMap((words, index) =>
    words.map((word) => ({ word, cue: 1 << index, at: 0 })),
  );
  const size = walks.reduce((states, { word }) => states + word.length, 1) * ROW;
  const [next, found] = [new Uint16Array(size), new Int32Array(size)];
  let free = ROW;
  // All words grow by a letter at a time. A new state starts as a copy of the one that its letter led to before, which
  // is that of its longest suffix, and is complete once the round is over.
  for (let depth = 0; walks.length > 0; depth++) {
    const suffixes = new Map<number, number>();
    for (const walk of walks) {
      const cell = walk.at + ALPHABET.indexOf(walk.word.charAt(depth));
      walk.at = next[cell] ?? 0;
      if (!suffixes.has(walk.at)) {
        suffixes.set(free, walk.at);
        walk.at = next[cell] = free;
        free += ROW;
      }
      if (depth === walk.word.length - 1) found[walk.at] = (found[walk.at] ?? 0) | walk.cue;
    }
    for (const [state, suffix] of suffixes) {
      next.copyWithin(state, suffix, suffix + ROW);
      found[state] = (found[state] ?? 0) | (found[suffix] ?? 0);
    }
    walks = walks.filter(({ word }) => word.length > depth + 1);
  }
  return { columns, next, found, start: next[0] ?? 0 };
}
