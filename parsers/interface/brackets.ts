/** Source text as tokens nested by their brackets: enough to read the literals of Python and of HCL, and to run nothing. */

import { RelnotesError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

export interface Term {
  kind: 'string' | 'word' | 'mark' | 'group';
  /** As written. A group has its opening bracket. */
  text: string;
  terms: Term[];
}

const NO_TERMS: Term[] = [];

/** `token` is a global pattern that captures a word, a mark or a string, in that order. Other matches are skipped. */
export function readTerms(text: string, token: RegExp): Term[] {
  const top: Term[] = [];
  const outer: Term[][] = [];
  let terms = top;
  token.lastIndex = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const mark = match[2];
    if (mark === undefined) {
      if (match[1] ?? match[3]) terms.push({ kind: match[1] ? 'word' : 'string', text: match[0], terms: NO_TERMS });
    } else if (mark === '(' || mark === '[' || mark === '{') {
      if (outer.push(terms) > LIMITS.nesting) {
        throw new RelnotesError('too-large', `Brackets are nested past the limit of ${LIMITS.nesting}.`);
      }
      const group: Term = { kind: 'group', text: mark, terms: [] };
      terms.push(group);
      terms = group.terms;
    } else if (mark === ')' || mark === ']' || mark === '}') {
      terms = outer.pop() ?? top;
    } else {
      terms.push({ kind: 'mark', text: mark, terms: NO_TERMS });
    }
  }
  return top;
}

export function isLineBreak(term: Term): boolean {
  return term.text[0] === '\n';
}

/** What stands between commas, and with `byLine` between line breaks too. Line breaks are left out. */
export function itemsOf(terms: Term[], byLine = false): Term[][] {
  const items: Term[][] = [[]];
  for (const term of terms) {
    if (term.text === ',' || (byLine && isLineBreak(term))) items.push([]);
    else if (!isLineBreak(term)) items.at(-1)?.push(term);
  }
  return items.filter((item) => item.length > 0);
}

/** The items of the form `key = value` or `key: value`. */
export function pairsOf(items: Term[][]): Map<string, Term[]> {
  const pairs = new Map<string, Term[]>();
  for (const item of items) {
    const [key, sign] = item;
    if (key && (sign?.text === '=' || sign?.text === ':')) {
      pairs.set(key.kind === 'string' ? key.text.replace(/^\w*["']|["']$/g, '') : key.text, item.slice(2));
    }
  }
  return pairs;
}
