/** Putting sources in the library. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import pMap from 'p-map';
import { unlessFailed } from '../failure.ts';
import { userPath } from '../settings.ts';
import { isGenericName } from '../sources/file-names.ts';
import { textSnapshot } from '../sources/load.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import { addedFolders, describeFolder, rememberFolder } from './added-folders.ts';
import { asListed, findOrigins } from './find-source.ts';
import { forEach, lookUp, type Outcomes } from './for-each.ts';
import { fetchNewCopy, parseCopy, storeCopy, type ParsedCopy } from './listed-source.ts';
import { checkedName, isVagueName } from './names.ts';
import type { SourceCache } from './source-cache.ts';
import { storeOf, type Copy, type StoredSource } from './source-store.ts';
import { stampOf } from '../stamp.ts';
import { storedName } from './stored-file.ts';

const WRITES_AT_ONCE = 8;

/** `name` is the user's choice. `file` is the name of the file that the text was in. */
export interface TextNames {
  name?: string;
  file?: string;
}

/** Throws where the one source that was named fails. */
export async function addSources(
  typed: readonly string[],
  cache: SourceCache,
  context: LoadContext,
): Promise<Outcomes<StoredSource>> {
  const { settings } = context;
  const found = await lookUp(typed, async (source) => ({
    folder: userPath(source, settings),
    origins: await findOrigins(source, settings),
  }));
  const origins = asListed(
    found.sources.flatMap((each) => each.origins),
    settings,
  );
  const added = await addOrigins(origins, cache, context, typed.length === 1 && origins.length === 1);
  for (const { folder, origins: inside } of found.sources) {
    const known = addressesAdded(inside, added).filter((address) => address.startsWith(folder + path.sep));
    if (known.length > 0) await rememberFolder(settings.home, await describeFolder(folder, known));
  }
  return { ...added, skipped: found.skipped.concat(added.skipped) };
}

/** The same text again is the same source. It keeps its name unless it is given one. */
export async function addText(
  text: string,
  { name, file }: TextNames,
  cache: SourceCache,
  context: LoadContext,
): Promise<StoredSource> {
  const copy = textCopy(text, name?.trim() || file);
  const store = storeOf(copy.origin, context.settings);
  const metadata = store.readMetadata();
  // A new text takes the name as its default, which another source may share, unless that would be passed over as vague.
  const isRenamed = name !== undefined && !isGenericName(name) && (metadata !== undefined || isVagueName(name));
  const chosen = isRenamed ? checkedName(name, store.key, context.settings.home) : undefined;
  const result =
    metadata && store.readCopy()
      ? { metadata }
      : await storeCopy(store, await parseCopy(store.key, copy, store.readFills(), context));
  if (chosen) await store.writeName(chosen);
  return cache.keep(store, result);
}

/** Adds the packages that have been installed in an added folder since it was last looked at. */
export async function addInstalledSince(cache: SourceCache, context: LoadContext): Promise<void> {
  const { settings } = context;
  for (const { folder, known, watched, stamp } of addedFolders(settings.home)) {
    if (stampOf(watched) === stamp) continue;
    // Taken first, so that an installation that is still under way is looked at again.
    const before = await describeFolder(folder, known);
    const fresh = (await packagesIn(folder)).filter(({ address }) => !known.includes(address));
    const added = await addOrigins(asListed(fresh, settings), cache, context, false);
    await rememberFolder(settings.home, { ...before, known: [...known, ...addressesAdded(fresh, added)] });
  }
}

/** Reads a source that is not in the library, and stores nothing. */
export async function readNewSource(origin: Origin, context: LoadContext): Promise<ParsedCopy> {
  const store = storeOf(origin, context.settings);
  const kept = store.readCopy();
  const isKeptEnough = kept && context.settings.offline && !kept.snapshot.limitedTo;
  const copy = isKeptEnough ? kept : await fetchNewCopy(origin, kept, context);
  return parseCopy(store.key, copy, store.readFills(), context);
}

export function textCopy(text: string, name?: string): Copy {
  const origin: Origin = { type: 'text', address: `text:${storedName(text)}` };
  return { origin, fetchedAt: new Date().toISOString(), snapshot: textSnapshot(text, name) };
}

/** A task that is cancelled, or killed while it reads, adds none. One that is in the library is refreshed. */
async function addOrigins(
  origins: Origin[],
  cache: SourceCache,
  context: LoadContext,
  throws: boolean,
): Promise<Outcomes<StoredSource>> {
  const { settings } = context;
  async function read(origin: Origin, own: LoadContext): Promise<StoredSource | ParsedCopy> {
    const store = storeOf(origin, settings);
    const metadata = store.readMetadata();
    return metadata ? cache.refresh({ store, metadata }, own) : readNewSource(origin, own);
  }
  async function save(result: StoredSource | ParsedCopy): Promise<StoredSource> {
    if ('store' in result) return result;
    const store = storeOf(result.copy.origin, settings);
    return cache.keep(store, await storeCopy(store, result));
  }
  const { sources, skipped } = await forEach(
    origins,
    context,
    (origin, own) => read(origin, { ...own, settings }),
    throws,
  );
  context.signal?.throwIfAborted();
  const saved = await pMap(sources, save, { concurrency: WRITES_AT_ONCE });
  await cache.index(saved, context);
  if (context.signal?.aborted) {
    for (const { store } of saved.filter((each) => !sources.includes(each))) await cache.remove(store);
    context.signal.throwIfAborted();
  }
  return { sources: saved, skipped };
}

function addressesAdded(origins: Origin[], { skipped }: Outcomes<StoredSource>): string[] {
  return origins.map(({ address }) => address).filter((address) => !skipped.some((each) => each.address === address));
}

/** A folder that has gone or cannot be read has nothing new. Its packages each say so themselves. */
async function packagesIn(folder: string): Promise<Origin[]> {
  if (!existsSync(folder)) return [];
  const { originsInFolder } = await import('../sources/packages.ts');
  const origins = await unlessFailed(() => originsInFolder(folder));
  return origins?.filter(({ address }) => address !== folder) ?? [];
}
