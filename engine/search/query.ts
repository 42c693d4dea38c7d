/** Reads what the user types into terms and filters. Text that is still being typed is never an error. */

import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS } from '../../parsers/limits.ts';

export interface Term {
  /** In lower case, with single spaces. */
  text: string;
  /** A phrase is `open` until its closing quote is typed. */
  quoted?: 'open' | 'closed';
}

const FILTER_NAMES = ['kind', 'source', 'subject', 'group', 'version'] as const;

export type FilterName = (typeof FILTER_NAMES)[number];

export interface Query extends Record<FilterName, string[]> {
  terms: Term[];
}

const TOKEN = new RegExp(`(?:(${FILTER_NAMES.join('|')}):)?(?:"([^"]*)("?)|([^\\s"]+))?`, 'g');
/** What comes along when a name is copied out of a sentence or of markup. */
const WRAPPING = /^[`'‘([<*]+|[`'’)\]>*,.;:?!]+$/g;

export function parseQuery(typed: string): Query {
  if (typed.length > LIMITS.queryCharacters) {
    throw new RelnotesError('too-large', `A search can have at most ${LIMITS.queryCharacters} characters.`);
  }
  const clean = typed
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[“”„]/g, '"')
    .replace(/\s+/g, ' ');

  const query: Query = { terms: [], kind: [], source: [], subject: [], group: [], version: [] };
  for (const [, name, phrase, closing, word] of clean.matchAll(TOKEN)) {
    const value = (phrase ?? word ?? '').trim();
    if (value === '') continue;
    if (name) query[name as FilterName].push(...value.split(/ ?, ?/).filter((each) => each !== ''));
    else if (phrase) query.terms.push({ text: value, quoted: closing ? 'closed' : 'open' });
    else query.terms.push({ text: value.replace(WRAPPING, '') || value });
  }
  return query;
}

export function isEmpty(query: Query): boolean {
  return query.terms.length === 0 && FILTER_NAMES.every((name) => query[name].length === 0);
}
