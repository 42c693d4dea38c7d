/** What a SOURCE that a user types stands for. */

import { existsSync, realpathSync } from 'node:fs';
import { RelnotesError } from '../../parsers/errors.ts';
import { userPath, type Settings } from '../settings.ts';
import { isLocal } from '../sources/load.ts';
import { locate } from '../sources/locate.ts';
import type { Origin } from '../sources/snapshot.ts';
import { defaultName, distinctNames } from './names.ts';
import { isKey, sourceStore, storedSources } from './source-store.ts';

/** In order: an id, a path that exists, the name or the path of a source in the library, any other address. */
export async function findOrigins(source: string, settings: Settings): Promise<Origin[]> {
  const asPath = userPath(source, settings);
  if (isKey(source)) {
    const store = sourceStore(settings.home, source);
    const origin = store.readMetadata()?.origin ?? store.readCopy()?.origin;
    if (origin) return [origin];
    if (!existsSync(asPath)) throw notInLibrary('That source');
  }
  const listed = existsSync(asPath) ? undefined : findListed(source, settings);
  if (listed) return [listed];
  if (/^[\w-]+$/.test(source) && !existsSync(asPath)) {
    throw new RelnotesError('not-found', `${source} does not exist, as a path or as a source in the library.`);
  }
  return locate(source, settings);
}

/** The library's source of this name, or at this path, whether or not the path still exists. */
export function findListed(source: string, settings: Settings): Origin | undefined {
  const asPath = userPath(source, settings);
  const typed = source.toLowerCase();
  const names = distinctNames(settings.home);
  const listed = storedSources(settings.home).map(({ store, metadata }) => ({
    id: store.key,
    origin: metadata.origin,
    otherNames: [metadata.name, defaultName(metadata)],
  }));
  const shown = listed.filter(({ id }) => names.get(id)?.toLowerCase() === typed);
  // A script that names a package keeps working after its source is renamed.
  const others = listed.filter(
    ({ origin, otherNames }) => origin.address === asPath || otherNames.some((name) => name.toLowerCase() === typed),
  );
  const matches = shown.length > 0 ? shown : others;
  if (matches.length > 1) {
    const choices = matches.map(({ id, origin }) => `${id} (${origin.address})`).join(', ');
    throw new RelnotesError('usage', `${matches.length} sources are named ${source}. Use one of the ids: ${choices}.`);
  }
  return matches[0]?.origin;
}

/** Each origin once, or the library's source that is the same file or folder, reached through a link or in other capitals. */
export function asListed(origins: Origin[], settings: Settings): Origin[] {
  const listed = storedSources(settings.home).map(({ metadata }) => metadata.origin);
  const byPlace = new Map(listed.map((origin) => [realPlace(origin), origin]));
  const addresses = new Set(listed.map(({ address }) => address));
  const distinct = new Map(origins.map((origin) => [realPlace(origin), origin]));
  return [...distinct].map(([place, origin]) =>
    addresses.has(origin.address) ? origin : (byPlace.get(place) ?? origin),
  );
}

function realPlace(origin: Origin): string {
  return isLocal(origin) && existsSync(origin.address) ? realpathSync.native(origin.address) : origin.address;
}

export function notInLibrary(source: string): RelnotesError {
  return new RelnotesError('not-found', `${source} is not in the library.`);
}
