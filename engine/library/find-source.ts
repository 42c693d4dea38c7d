/** What a SOURCE that a user types stands for. */

import { existsSync } from 'node:fs';
import { RelnotesError } from '../../parsers/errors.ts';
import { userPath, type Settings } from '../settings.ts';
import { locate } from '../sources/locate.ts';
import type { Origin } from '../sources/snapshot.ts';
import { allStores, isKey, sourceStore } from './source-store.ts';

/** In order: an id, a path that exists, the name or the path of a source in the library, any other address. */
export async function findOrigins(source: string, settings: Settings): Promise<Origin[]> {
  const asPath = userPath(source, settings);
  if (isKey(source)) {
    const store = sourceStore(settings.home, source);
    const origin = store.readCard()?.origin ?? store.readCopy()?.origin;
    if (origin) return [origin];
    if (!existsSync(asPath)) throw notInLibrary('That source');
  }
  const listed = existsSync(asPath) ? undefined : findListed(source, settings);
  return listed ? [listed] : locate(source, settings);
}

/** The library's source of this name, or at this path, whether or not the path still exists. */
export function findListed(source: string, settings: Settings): Origin | undefined {
  const asPath = userPath(source, settings);
  const matches = allStores(settings.home).flatMap((store) => {
    const card = store.readCard();
    const matching = card?.name.toLowerCase() === source.toLowerCase() || card?.origin.address === asPath;
    return card && matching ? [{ id: store.key, origin: card.origin }] : [];
  });
  if (matches.length > 1) {
    const choices = matches.map(({ id, origin }) => `${id} (${origin.address})`).join(', ');
    throw new RelnotesError('usage', `${matches.length} sources are named ${source}. Use one of the ids: ${choices}.`);
  }
  return matches[0]?.origin;
}

export function notInLibrary(source: string): RelnotesError {
  return new RelnotesError('not-found', `${source} is not in the library.`);
}
