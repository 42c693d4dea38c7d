/** Gives the current content of a source, from memory while that still holds. */

import { UNRELEASED } from '../../parsers/model.ts';
import { unlessFailed } from '../failure.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import type { Settings } from '../settings.ts';
import { isLocal } from '../sources/load.ts';
import type { LoadContext, Origin, VersionRange } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import { downloadTime, isOld } from './copy-age.ts';
import type { Indexes, SearchableSource } from './indexes.ts';
import {
  fillsOf,
  hasChangedOnDisk,
  parseCopy,
  rebuildMetadata,
  reload,
  reloadFills,
  storeCopy,
  type Reloaded,
} from './listed-source.ts';
import { ownName } from './names.ts';
import { fetchCopy, noVersions, openCopy, type OpenContext, type OpenSource } from './open-source.ts';
import type { SourceMetadata, SourceStore, StoredSource } from './source-store.ts';
import { ASK_AGAIN_MS, loadUnlisted, type UnlistedSource } from './unlisted-source.ts';

export interface SourceCache {
  /**
   * A source's metadata, after reloading local files that have changed, and an old download that may not reach the end
   * of `range`. Undefined if it is not in the library.
   */
  metadata(store: SourceStore, context: LoadContext, range?: VersionRange): Promise<SourceMetadata | undefined>;
  /** Reads a source and its fills again. A failure is in the result. */
  refresh(listed: StoredSource, context: LoadContext): Promise<StoredSource>;
  openListed(listed: StoredSource, context: LoadContext): Promise<OpenSource>;
  openUnlisted(origin: Origin, context: OpenContext): Promise<OpenSource>;
  openForSearch(listed: StoredSource): Promise<SearchableSource>;
  /** Fills the search cache for sources that have just been parsed. Once the task is cancelled, it does no more. */
  index(sources: readonly StoredSource[], task: Task): Promise<void>;
  /** Holds on to a source that has just been parsed. */
  keep(store: SourceStore, result: Reloaded): StoredSource;
  remove(store: SourceStore): Promise<void>;
}

/** `onChange` is called whenever a listed source has been read, replaced or removed. */
export function createSourceCache(settings: Settings, onChange: () => void): SourceCache {
  const listed = new Map<string, { revision: string; source: OpenSource }>();
  const unlisted = new Map<string, UnlistedSource>();
  const askedAt = new Map<string, number>();
  const exclusively = keyedMutex();
  let indexes: Promise<Indexes> | undefined;

  function keep(store: SourceStore, result: Reloaded): StoredSource {
    const { metadata } = result;
    if ('source' in result) {
      const source = { ...result.source, name: ownName(store, metadata) };
      listed.set(store.key, { revision: metadata.revision, source });
    }
    onChange();
    return { store, metadata };
  }

  async function refresh({ store, metadata: before }: StoredSource, context: LoadContext): Promise<StoredSource> {
    const fillFailure = await reloadFills(store, context);
    const { metadata } = keep(store, await reload(store, before, context));
    return { store, metadata: { ...metadata, failure: metadata.failure ?? fillFailure } };
  }

  async function currentMetadata(
    store: SourceStore,
    context: LoadContext,
    range: VersionRange | undefined,
  ): Promise<SourceMetadata | undefined> {
    if (!store.hasMetadata()) return undefined;
    let metadata = store.readMetadata();
    if (!metadata) {
      const copy = store.readCopy();
      if (!copy) return undefined;
      ({ metadata } = keep(store, await rebuildMetadata(store, copy, context)));
    }
    const mayAsk = !context.settings.offline && Date.now() - (askedAt.get(store.key) ?? 0) > ASK_AGAIN_MS;
    if (mayAsk && range && mayLackEnd({ store, metadata }, range)) {
      await refresh({ store, metadata }, context);
      askedAt.set(store.key, Date.now());
      return store.readMetadata();
    }
    return hasChangedOnDisk(metadata) ? keep(store, await reload(store, metadata, context)).metadata : metadata;
  }

  /** Without `hold`, what is parsed does not stay in memory. */
  async function openListed({ store, metadata }: StoredSource, context: LoadContext, hold = true): Promise<OpenSource> {
    const name = ownName(store, metadata);
    const held = listed.get(store.key);
    // A renamed source is parsed again, since whatever is cached by its history holds the old name.
    if (held?.revision === metadata.revision && held.source.name === name) return held.source;
    const copy = store.readCopy();
    const fills = store.readFills();
    const result = copy
      ? { copy, metadata, source: await openCopy(store.key, copy, fills, context) }
      : await storeCopy(store, await parseCopy(store.key, await fetchCopy(metadata.origin, context), fills, context));
    if (hold || !copy) keep(store, result);
    return { ...result.source, name };
  }

  function loadIndexes(): Promise<Indexes> {
    const open = (stored: StoredSource, hold: boolean): Promise<OpenSource> =>
      exclusively(stored.store.key, () => openListed(stored, { settings }, hold));
    return (indexes ??= import('./indexes.ts').then(({ createIndexes }) =>
      createIndexes(settings.home, open, onChange),
    ));
  }

  async function index(sources: readonly StoredSource[], { signal, report }: Task): Promise<void> {
    for (const [done, stored] of sources.entries()) {
      if (signal?.aborted) return;
      report?.({ message: `Indexing ${ownName(stored.store, stored.metadata)}`, done, total: sources.length });
      // A search of that source says why it cannot be read.
      await unlessFailed(async () => (await loadIndexes()).open(stored));
    }
  }

  async function openUnlisted(origin: Origin, context: OpenContext): Promise<OpenSource> {
    let held = unlisted.get(origin.address);
    if (!held?.answers(context.range)) unlisted.set(origin.address, (held = await loadUnlisted(origin, context)));
    const { source } = held;
    if (source.history.versions.length === 0 && !context.withoutNotes) throw noVersions(origin, source.history);
    return source;
  }

  return {
    metadata: (store, context, range) => exclusively(store.key, () => currentMetadata(store, context, range)),
    refresh: (stored, context) => exclusively(stored.store.key, () => refresh(stored, context)),
    async openListed(stored, context) {
      const { store, metadata } = stored;
      const source = await exclusively(store.key, () => openListed(stored, context));
      const downloadedAt = downloadTime(metadata, fillsOf(store, metadata));
      return { ...source, fetchedAt: metadata.fetchedAt, downloadedAt, failure: metadata.failure };
    },
    openUnlisted: (origin, context) => exclusively(origin.address, () => openUnlisted(origin, context)),
    openForSearch: async (stored) => (await loadIndexes()).open(stored),
    index,
    keep,
    async remove(store) {
      await store.remove();
      listed.delete(store.key);
      await (await loadIndexes()).remove(store.key);
      onChange();
    },
  };
}

/** `latest`, `8` and no end at all may each stand for a release that has come out since the download. */
function mayLackEnd({ store, metadata }: StoredSource, { to = UNRELEASED }: VersionRange): boolean {
  if (to !== UNRELEASED && metadata.versions.includes(to.replace(/^v/i, ''))) return false;
  const hasFailed = metadata.failure !== undefined && !isLocal(metadata.origin);
  return hasFailed || isOld(downloadTime(metadata, fillsOf(store, metadata)));
}
