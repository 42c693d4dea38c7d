/** Joining notes from elsewhere to a source, to fill its gaps, and dropping them again. */

import { RelnotesError } from '../../parsers/errors.ts';
import { packageIdentity } from '../history/identity.ts';
import { userPath } from '../settings.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import { readNewSource } from './adding.ts';
import { asListed } from './find-source.ts';
import { fillsOf, rebuildMetadata, storeCopy, unseenVersions } from './listed-source.ts';
import { ownName } from './names.ts';
import { fetchCopy, isUntrustedFill, openCopy } from './open-source.ts';
import { checkSamePackage } from './same-package.ts';
import type { SourceCache } from './source-cache.ts';
import { storeOf, type Copy, type SourceStore, type StoredSource } from './source-store.ts';

/** Adds the source too, if need be. Changes nothing where the notes are refused. */
export async function addFill(
  typed: Origin,
  from: Origin,
  cache: SourceCache,
  context: LoadContext,
): Promise<StoredSource> {
  const [origin = typed] = asListed([typed], context.settings);
  if (asListed([origin, from], context.settings).length === 1) {
    throw new RelnotesError('usage', `${from.address} is this source itself. Refresh it to read it again.`);
  }
  const fill = await fetchCopy(from, { ...context, untrusted: isUntrustedFill(from) });
  const notes = await openCopy(from.address, fill, [], context);

  const store = storeOf(origin, context.settings);
  const stored = store.readMetadata() && store.readCopy();
  const fresh = stored ? undefined : await readNewSource(origin, context);
  const copy = stored ?? fresh?.copy;
  const identity = copy && packageIdentity(copy.snapshot, origin);
  if (identity) checkSamePackage(identity, notes);

  if (fresh) await storeCopy(store, fresh);
  await store.writeFill(fill);
  return afterChange(store, origin, cache, context);
}

export async function dropFill(
  { store, metadata }: StoredSource,
  address: string,
  cache: SourceCache,
  context: LoadContext,
): Promise<StoredSource> {
  const origins = fillsOf(store, metadata).map(({ origin }) => origin);
  const fill = origins.find((origin) => [address, userPath(address, context.settings)].includes(origin.address));
  if (!fill) {
    const has = origins.length > 0 ? `It has ${origins.map((origin) => origin.address).join(', ')}.` : 'It has none.';
    throw new RelnotesError('not-found', `Those notes were not added to ${ownName(store, metadata)}. ${has}`);
  }
  await store.removeFill(fill);
  return afterChange(store, metadata.origin, cache, context);
}

/** The versions that a fill brings or takes along are the user's doing, and so neither new nor lost. */
async function afterChange(
  store: SourceStore,
  origin: Origin,
  cache: SourceCache,
  context: LoadContext,
): Promise<StoredSource> {
  const unseen = unseenVersions(store.readMetadata()?.versions ?? [], store.readSeen());
  const copy: Copy = store.readCopy() ?? (await fetchCopy(origin, context));
  // The fills on disk have changed, so the metadata must follow even if the task is cancelled now.
  const changed = cache.keep(store, await rebuildMetadata(store, copy, { ...context, signal: undefined }));
  await store.writeSeen(changed.metadata.versions.filter((version) => !unseen.includes(version)));
  return changed;
}
