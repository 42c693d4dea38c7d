/** What the text of an entry is made of, as far as telling a rewording from another entry goes. */

export interface Wording {
  words: ReadonlySet<string>;
  /** Identifiers, such as `max_retries` or `acme.cloud`. */
  names: ReadonlySet<string>;
  /** The words before " - " or ": ", where an entry usually says what it is about. */
  lead: ReadonlySet<string>;
  /** What it calls the things that it is about: a module and a role may share a name. */
  types: ReadonlySet<string>;
  /** The numbers of the issues and pull requests that it cites. */
  references: ReadonlySet<string>;
}

const ADDRESS = /https?:\/\/\S+/g;
const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*/gu;
const NAME = /^\p{L}.*[_.]../u;
const LEAD = /^(.{1,80}?)(?: -|:) /;
const TYPE = /\b(?:module|role|resource|data source)(?=s?\b)/g;
const REFERENCE = /(?:#|\bGH-|\/(?:issues|pull|merge_requests)\/)(\d+)/gi;

export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().replace(ADDRESS, ' ').match(WORD));
}

export function referencesOf(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(REFERENCE), ([, number = '']) => number));
}

export function wordingOf(text: string): Wording {
  const words = wordsOf(text);
  return {
    words,
    names: new Set([...words].filter((word) => NAME.test(word))),
    lead: wordsOf(LEAD.exec(text)?.[1] ?? ''),
    types: new Set(text.toLowerCase().match(TYPE)),
    references: referencesOf(text),
  };
}

/** Whether two texts, however alike, fill the same template with different things. */
export function differInTopic(a: Wording, b: Wording): boolean {
  if (isSwapped(a.lead, b.lead) && sharedCount(a.lead, b.lead) * 2 <= Math.min(a.lead.size, b.lead.size)) return true;
  if (a.types.size > 0 && b.types.size > 0 && sharedCount(a.types, b.types) === 0) return true;
  if (sharedCount(a.references, b.references) > 0) return false;
  if (a.references.size > 0 && b.references.size > 0) return true;
  // One name in four may change, as when a long passage is brought up to date.
  return sharedCount(a.names, b.names) < 0.75 * Math.min(a.names.size, b.names.size);
}

/** Each has something that the other lacks. */
function isSwapped(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return sharedCount(a, b) < Math.min(a.size, b.size);
}

/** The share of their words that both have, from 0 to 1. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * sharedCount(a, b)) / (a.size + b.size || 1);
}

export function sharedCount(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let count = 0;
  for (const word of a) if (b.has(word)) count++;
  return count;
}
