/** The names that sources are shown under. `History.name` is what the loader called one, and never changes. */

import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { History } from '../history/history.ts';
import { isGenericName } from '../sources/file-names.ts';
import type { Origin } from '../sources/snapshot.ts';
import { isKey, storedSources, type SourceMetadata, type SourceStore } from './source-store.ts';

const LONGEST_NAME = 100;
const LONGEST_TITLE = 48;

/** A branch, a part of a download address, or a host without a name. */
const SAYS_NOTHING =
  /^(?:pasted text|unreleased|main|master|trunk|head|develop|devel|latest|stable|raw|blob|refs|heads|-|localhost|\d+(?:\.\d+){3}|\[.*\])$/i;
const TITLE_FILLER =
  /(?:\b(?:for|of) +)?\b(?:change ?logs?|changes|release (?:notes|history)|releases|history|news)\b(?: +(?:for|of)\b)?/gi;

export function isVagueName(name: string): boolean {
  return SAYS_NOTHING.test(name) || isGenericName(name);
}

/** What the notes call themselves, else how they begin. Undefined where the loader's name is good enough. */
export function titleOf({ name, identity, documents, versions }: History, origin: Origin): string | undefined {
  if (!isVagueName(name)) return undefined;
  const [newest] = versions;
  const own = identity ?? (newest && nameInTitle(documents.get(newest.file)?.text ?? ''));
  if (own && !isVagueName(own)) return shortened(own);
  const released = versions.find(({ unreleased }) => !unreleased) ?? newest;
  const entry = released?.sections.flatMap(({ entries }) => entries)[0];
  return origin.type === 'text' && released && entry ? shortened(`${released.version}: ${entry.text}`) : undefined;
}

export function defaultName({
  name,
  title,
  origin,
  newest,
}: Pick<SourceMetadata, 'name' | 'title' | 'origin' | 'newest'>): string {
  if (!isVagueName(name)) return name;
  if (origin.type === 'text') return title ?? `${name} ${newest ?? ''}`.trim();
  const parts = addressParts(origin);
  const isUrl = URL.canParse(origin.address) && origin.address.includes('://');
  const inPath = parts.slice(isUrl ? 1 : 0).findLast((part) => !isVagueName(part));
  return title ?? inPath ?? parts.join('/');
}

export function ownName(store: SourceStore, metadata: SourceMetadata): string {
  return store.readName() ?? defaultName(metadata);
}

/** By id. Sources that would share a default name each get what tells them apart: `sdk (billing)`, `sdk (search)`. */
export function distinctNames(home: string): Map<string, string> {
  const sources = storedSources(home).map(({ store, metadata }) => {
    const chosen = store.readName();
    return { id: store.key, metadata, chosen, name: chosen ?? defaultName(metadata) };
  });
  const names = new Map<string, string>();
  for (const group of groupBy(sources, ({ name }) => [name.toLowerCase()]).values()) {
    for (const { id, metadata, chosen, name } of group) {
      const others = group.filter((other) => other.id !== id).map((other) => other.metadata);
      const keepsName = chosen !== undefined || others.length === 0;
      names.set(id, keepsName ? name : `${name} (${qualifier(name, metadata, others) ?? id.slice(0, 6)})`);
    }
  }
  return names;
}

/** A typed name as it is stored, or undefined for none. Throws for one that could not stand for this source alone. */
export function checkedName(typed: string, id: string, home: string): string | undefined {
  const name = oneLine(typed);
  if (name.length > LONGEST_NAME) throw new RelnotesError('usage', `A name has at most ${LONGEST_NAME} characters.`);
  if (isKey(name) || name === '-')
    throw new RelnotesError('usage', `${name} cannot be a name: it reads as an id or as standard input.`);
  for (const [other, taken] of distinctNames(home)) {
    if (other !== id && taken.toLowerCase() === name.toLowerCase()) {
      throw new RelnotesError('usage', `Another source is already named ${taken}.`);
    }
  }
  return name || undefined;
}

/** "Toaster" of "# Toaster changelog". A first line that is a sentence, or has a version, is no such title. */
function nameInTitle(text: string): string | undefined {
  const first = /^.*\p{L}.*$/mu.exec(text.slice(0, 500))?.[0].trim() ?? '';
  const rest = first.replace(TITLE_FILLER, '');
  if (rest === first || /\d\.\d|[.:<>]$|^\.\./.test(first)) return undefined;
  return rest.replace(/^[\s#=:|–—-]+|[\s#=:|–—-]+$/g, '');
}

function qualifier(name: string, own: SourceMetadata, others: SourceMetadata[]): string | undefined {
  const partsOf = ({ origin, newest }: SourceMetadata): string[] =>
    origin.type === 'text' ? [`pasted ${newest ?? ''}`.trim()] : addressParts(origin);
  const shared = new Set([name, ...name.split(/[./]/), ...others.flatMap(partsOf)]);
  const parts = partsOf(own).filter((part) => !shared.has(part) && !/^(?:ansible_)?collections$/.test(part));
  return parts.findLast((part) => !isGenericName(part)) ?? parts.at(-1);
}

/** A URL's host and path, a path's folders and file, or a package address's registry and name. */
function addressParts({ address }: Origin): string[] {
  const bare = address.replace(/^\w+:\/\/|\?.*$/g, '').replace(/^([a-z]{2,}):(?!\d)/, '$1/');
  return bare.split(/[\\/]/).filter(Boolean);
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

function shortened(text: string): string {
  const letters = Array.from(oneLine(text.slice(0, 4 * LONGEST_TITLE).replace(/[`*]/g, '')));
  return letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE).join('').trimEnd()}…` : letters.join('');
}
