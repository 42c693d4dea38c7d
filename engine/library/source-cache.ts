/** Gives the current content of a source, from memory while that still holds. */

import { isSourceFailure } from '../failure.ts';
import { isLocal, watchedPaths } from '../sources/load.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import { fetchNewCopy, hasChangedOnDisk, rebuildMetadata, reload, storeCopy, type Listed } from './listed-source.ts';
import { fetchCopy, openCopy, type OpenSource } from './open-source.ts';
import { storeOf, type SourceMetadata, type SourceStore } from './source-store.ts';
import { stampOf } from './stamp.ts';

/** How long one process goes without asking again about a remote source that is not in the library. */
const UNLISTED_REMOTE_MS = 10 * 60 * 1000;

export interface SourceCache {
  /** The metadata of a source, after reloading local files that have changed. Undefined if it is not in the library. */
  metadata(store: SourceStore, context: LoadContext): Promise<SourceMetadata | undefined>;
  openListed(store: SourceStore, metadata: SourceMetadata, context: LoadContext): Promise<OpenSource>;
  openUnlisted(origin: Origin, context: LoadContext): Promise<OpenSource>;
  /** Holds on to a source that has just been parsed, and returns its metadata. */
  keep(store: SourceStore, listed: Listed | { metadata: SourceMetadata }): SourceMetadata;
  drop(store: SourceStore): void;
}

/** `onChange` is called whenever a listed source has been read, replaced or dropped. */
export function createSourceCache(onChange: () => void): SourceCache {
  const listed = new Map<string, { revision: string; source: OpenSource }>();
  const unlisted = new Map<string, { isCurrent: () => boolean; source: OpenSource }>();
  const exclusively = keyedMutex();

  function keep(store: SourceStore, result: Listed | { metadata: SourceMetadata }): SourceMetadata {
    if ('source' in result) listed.set(store.key, { revision: result.metadata.revision, source: result.source });
    onChange();
    return result.metadata;
  }

  async function currentMetadata(store: SourceStore, context: LoadContext): Promise<SourceMetadata | undefined> {
    if (!store.hasMetadata()) return undefined;
    let metadata = store.readMetadata();
    if (!metadata) {
      const copy = store.readCopy();
      if (!copy) return undefined;
      metadata = keep(store, await rebuildMetadata(store, copy, context));
    }
    return hasChangedOnDisk(metadata) ? keep(store, await reload(store, metadata, context)) : metadata;
  }

  async function openListed(store: SourceStore, metadata: SourceMetadata, context: LoadContext): Promise<OpenSource> {
    const held = listed.get(store.key);
    if (held?.revision === metadata.revision) return held.source;
    const copy = store.readCopy();
    const result = copy
      ? { metadata, source: await openCopy(store.key, copy, store.readFills(), context) }
      : await storeCopy(store, await fetchCopy(metadata.origin, context), context);
    keep(store, result);
    return result.source;
  }

  async function openUnlisted(origin: Origin, context: LoadContext): Promise<OpenSource> {
    let held = unlisted.get(origin.address);
    if (!held?.isCurrent()) {
      if (isLocal(origin)) {
        const copy = await fetchCopy(origin, context);
        const watched = watchedPaths(origin, copy.snapshot);
        const stamp = stampOf(watched);
        const source = await openCopy(origin.address, copy, [], context);
        held = { source, isCurrent: () => stampOf(watched) === stamp };
      } else {
        const until = Date.now() + UNLISTED_REMOTE_MS;
        held = { source: await fetchOrKept(origin, context), isCurrent: () => Date.now() < until };
      }
      unlisted.set(origin.address, held);
    }
    return held.source;
  }

  return {
    metadata: (store, context) => exclusively(store.key, () => currentMetadata(store, context)),
    async openListed(store, metadata, context) {
      const source = await exclusively(store.key, () => openListed(store, metadata, context));
      return { ...source, fetchedAt: metadata.fetchedAt, failure: metadata.failure };
    },
    openUnlisted: (origin, context) => exclusively(origin.address, () => openUnlisted(origin, context)),
    keep,
    drop(store) {
      listed.delete(store.key);
      onChange();
    },
  };
}

/** What is fetched is kept even outside the library, so that the same call works offline later. */
async function fetchOrKept(origin: Origin, context: LoadContext): Promise<OpenSource> {
  const store = storeOf(origin, context.settings);
  const kept = store.readCopy();
  if (kept && context.settings.offline) return openCopy(store.key, kept, [], context);
  try {
    const copy = await fetchNewCopy(origin, kept, context);
    const source = await openCopy(store.key, copy, [], context);
    await store.writeCopy(copy);
    return source;
  } catch (error) {
    if (!kept || !isSourceFailure(error)) throw error;
    return { ...(await openCopy(store.key, kept, [], context)), failure: error.message };
  }
}

/** Runs work with the same key one after another, so that requests that arrive together parse a source once. */
function keyedMutex(): <Result>(key: string, work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (last.get(key) ?? Promise.resolve()).then(work, work);
    last.set(key, result);
    return result;
  };
}
