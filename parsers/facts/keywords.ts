/** Most rules need one of a few words, and most entries have none. So a text is searched once, for all the rules. */

import { matchAt } from '../patterns.ts';
import { remembering } from '../remember.ts';

/** How the words start, in any case, as regex sources. */
const LISTS = {
  breaking: 'break|backward',
  default: 'default',
  deprecation: 'deprecat|pendingdeprecat|obsolete|will change|will switch|will be changed',
  futureRemoval:
    'removal|be (?:\\w+ly )?(?:removed|dropped|disallowed|retired)|stop working|no longer work|no longer be|' +
    'remove (?:support|it|them|this)|drop (?:support|it|them|this)',
  mandatory: 'required|mandatory',
  minimum: 'minimum',
  pluginType: 'module|plugin|lookup|filter|role|callback',
  removal: 'remove|drop',
  removed: 'removed|dropped|no longer',
  rename: 'rename',
  requirement: 'require|minim|oldest|msrv|supports \\S+ ?>|remov|drop|no longer',
  security:
    'cve-|ghsa-|vulnerab|security (?:fix|issue|flaw|hole|risk|advisor|release|reason|concern)|' +
    'injection|traversal|denial|redos|xss|csrf|leak|exposing|exposure',
};

/** A set of the lists, with one bit for each. */
export type Keywords = number;

export const KEYWORDS = Object.fromEntries(Object.keys(LISTS).map((name, place) => [name, 1 << place])) as Readonly<
  Record<keyof typeof LISTS, Keywords>
>;

const WORDS = new Set(Object.values(LISTS).flatMap((list) => list.split(/\|(?![^()]*\))/)));
/** In reverse order, so that `removed` is tried before `remove`. */
const ANY_WORD = new RegExp(`\\b(?:${[...WORDS].sort().reverse().join('|')})`, 'gi');
const PATTERNS = Object.values(LISTS).map((list) => new RegExp(`^(?:${list})`));

const listsWith = remembering((word): Keywords =>
  PATTERNS.reduce((lists, pattern, place) => (pattern.test(word.toLowerCase()) ? lists | (1 << place) : lists), 0),
);

/** The lists that have a word in the text. */
export function keywordsIn(text: string): Keywords {
  let found = 0;
  for (let match = matchAt(ANY_WORD, text, 0); match; match = matchAt(ANY_WORD, text, match.index + 1)) {
    found |= listsWith(match[0]);
  }
  return found;
}
