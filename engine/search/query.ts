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

type FilterName = (typeof FILTER_NAMES)[number];

export interface Query extends Record<FilterName, string[]> {
  terms: Term[];
}

const TOKEN = new RegExp(`(?:(${FILTER_NAMES.join('|')}):(?: (?!\\w+:))?)?(?:"([^"]*)("?)|([^\\s"]+))?`, 'g');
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
    .replace(/\s+/g, ' ')
    .replace(/(version:|,) ?([<>=]=?) (?=v?\d)/g, '$1$2');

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

/** For a term that matches nothing: `kinds:fixed` is a typo, while `state:present` may well be text. */
export function refuseMistypedFilter({ text, quoted }: Term): void {
  const typed = /^([a-z]{3,}):./.exec(text)?.[1];
  if (!typed || quoted) return;
  const strangeLetters = (a: string, b: string): number => [...a].filter((letter) => !b.includes(letter)).length;
  const meant = FILTER_NAMES.find((name) => strangeLetters(name, typed) + strangeLetters(typed, name) <= 1);
  if (meant) throw new RelnotesError('usage', `There is no filter "${typed}:". Did you mean ${meant}:?`);
}

export function isEmpty(query: Query): boolean {
  return query.terms.length === 0 && FILTER_NAMES.every((name) => query[name].length === 0);
}
