import { RelnotesError } from '../../parsers/errors.ts';
import type { Added, SourceSummary } from '../api.ts';
import type { Settings } from '../settings.ts';
import { textSnapshot } from '../sources/load.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import { asListed, findListed, findOrigins, notInLibrary } from './find-source.ts';
import { forEach, lookUp, type Outcomes } from './for-each.ts';
import { fetchNewCopy, rebuildMetadata, reload, reloadFills, storeCopy, summaryOf } from './listed-source.ts';
import { fetchCopy, isUntrustedFill, openCopy, type OpenSource } from './open-source.ts';
import { createSourceCache } from './source-cache.ts';
import { allStores, isKey, storeOf, type SourceMetadata, type Copy, type SourceStore } from './source-store.ts';
import { storedName } from './stored-file.ts';

export type { OpenSource };

type OpenTask = Task & { untrusted?: boolean };

/** Of the packages in a folder or the sources in the library, one that cannot be read does not stop the others. */
export type Opened = Outcomes<OpenSource>;

/** `source` is any SOURCE but `-`: an id, a name in the library, a path, a URL or a package address. */
export interface Library {
  settings: Settings;
  /** By name. */
  list(task?: Task): Promise<SourceSummary[]>;
  /** Undefined for a source that is not in the library. */
  summary(source: OpenSource): SourceSummary | undefined;
  /** Opens a source without adding it. */
  open(source: string, task?: OpenTask): Promise<OpenSource>;
  /** Opens each package where `source` is a folder of them, and the whole library where there is no `source`. */
  openAll(source: string | undefined, task?: Task): Promise<Opened>;
  /**
   * For a caller that polls every source's files itself, and calls `changed` when one has. Until it calls `end`, the
   * whole library is opened without that check, which would be half of the time of a search.
   */
  watched(): { changed(): void; end(): void };
  /** Stores nothing. The `id` of the result opens it again for as long as this library lives. */
  openText(text: string, task?: Task): Promise<OpenSource>;
  /** Throws where the one source that was named fails. */
  add(sources: readonly string[], task?: Task): Promise<Added>;
  addText(text: string, name: string | undefined, task?: Task): Promise<Added>;
  refresh(sources: readonly string[], task?: Task): Promise<Added>;
  /** Joins the notes at `address` to a source, and adds the source if need be. */
  fill(source: string, address: string, task?: Task): Promise<SourceSummary>;
  markSeen(source: string): Promise<void>;
  remove(source: string): Promise<SourceSummary>;
}

export function openLibrary(settings: Settings): Library {
  let watchers = 0;
  /** Replaced whenever a source may have changed, so that a result that was on its way is not kept. */
  let whole: { opened?: Opened } = {};
  const changed = (): void => void (whole = {});
  const cache = createSourceCache(changed);
  const piped = new Map<string, OpenSource>();
  const contextOf = (task: OpenTask = {}): LoadContext => ({ ...task, settings });

  async function findOne(source: string): Promise<Origin> {
    const [origin, ...others] = await findOrigins(source, settings);
    if (origin && others.length === 0) return origin;
    throw new RelnotesError(
      'usage',
      `${source} holds ${others.length + 1} packages. Name one, such as ${origin?.address}.`,
    );
  }

  async function findStored(source: string): Promise<{ store: SourceStore; metadata: SourceMetadata }> {
    const origin = (isKey(source) ? undefined : findListed(source, settings)) ?? (await findOne(source));
    const [listed = origin] = isKey(source) ? [] : asListed([origin], settings);
    const store = storeOf(listed, settings);
    const metadata = store.readMetadata();
    if (!metadata) throw notInLibrary(origin.address);
    return { store, metadata };
  }

  async function openOrigin(origin: Origin, context: LoadContext): Promise<OpenSource> {
    const store = storeOf(origin, settings);
    const metadata = await cache.metadata(store, context);
    return metadata ? cache.openListed(store, metadata, context) : cache.openUnlisted(origin, context);
  }

  async function addCopy(copy: Copy, context: LoadContext): Promise<SourceSummary> {
    const store = storeOf(copy.origin, settings);
    return summaryOf(store, cache.keep(store, await storeCopy(store, copy, context)));
  }

  async function addOrigin(origin: Origin, context: LoadContext): Promise<SourceSummary> {
    const store = storeOf(origin, settings);
    const metadata = store.readMetadata();
    if (metadata) return refreshListed(store, metadata, context);
    const kept = store.readCopy();
    return addCopy(kept && settings.offline ? kept : await fetchNewCopy(origin, kept, context), context);
  }

  async function refreshListed(
    store: SourceStore,
    metadata: SourceMetadata,
    context: LoadContext,
  ): Promise<SourceSummary> {
    if (metadata.origin.type === 'text') return summaryOf(store, metadata);
    const fillFailure = await reloadFills(store, context);
    const summary = summaryOf(store, cache.keep(store, await reload(store, metadata, context)));
    return { ...summary, failure: summary.failure ?? fillFailure };
  }

  async function listedSources(context: LoadContext): Promise<{ store: SourceStore; metadata: SourceMetadata }[]> {
    const listed = [];
    for (const store of allStores(settings.home)) {
      const metadata = await cache.metadata(store, context);
      if (metadata) listed.push({ store, metadata });
    }
    const { compare } = new Intl.Collator('en', { numeric: true });
    return listed.sort((a, b) => compare(a.metadata.name, b.metadata.name));
  }

  return {
    settings,

    list: async (task) =>
      (await listedSources(contextOf(task))).map(({ store, metadata }) => summaryOf(store, metadata)),

    summary({ origin }) {
      const store = storeOf(origin, settings);
      const metadata = store.readMetadata();
      return metadata && summaryOf(store, metadata);
    },

    open: async (source, task) => piped.get(source) ?? openOrigin(await findOne(source), contextOf(task)),

    async openAll(source, task = {}) {
      if (source !== undefined) {
        const text = piped.get(source);
        if (text) return { sources: [text], skipped: [] };
        return forEach(await findOrigins(source, settings), task, (origin, own) => openOrigin(origin, contextOf(own)));
      }
      const kept = whole;
      if (watchers > 0 && kept.opened) return kept.opened;
      const listed = (await listedSources(contextOf(task))).map((each) => ({ ...each, address: each.metadata.name }));
      return (kept.opened = await forEach(listed, task, ({ store, metadata }, own) =>
        cache.openListed(store, metadata, contextOf(own)),
      ));
    },

    watched() {
      changed();
      watchers++;
      return { changed, end: () => void watchers-- };
    },

    async openText(text, task) {
      const copy = textCopy(text);
      const source = await openCopy(copy.origin.address, copy, [], contextOf(task));
      piped.set(source.id, source);
      return source;
    },

    async add(sources, task = {}) {
      const found = await lookUp(sources, (source) => findOrigins(source, settings));
      const origins = asListed(found.sources.flat(), settings);
      const isAlone = sources.length === 1 && origins.length === 1;
      const added = await forEach(origins, task, (origin, own) => addOrigin(origin, contextOf(own)), isAlone);
      return { ...added, skipped: found.skipped.concat(added.skipped) };
    },

    addText: async (text, name, task) => ({
      sources: [await addCopy(textCopy(text, name), contextOf(task))],
      skipped: [],
    }),

    async refresh(sources, task = {}) {
      const found = await lookUp(sources, findStored, false);
      const listed = found.sources.map((each) => ({ ...each, address: each.metadata.name }));
      const refreshed = await forEach(
        listed,
        task,
        ({ store, metadata }, own) => refreshListed(store, metadata, contextOf(own)),
        false,
      );
      return { ...refreshed, skipped: found.skipped.concat(refreshed.skipped) };
    },

    async fill(source, address, task) {
      const context = contextOf(task);
      const origin = await findOne(source);
      const extra = await findOne(address);
      const fill = await fetchCopy(extra, { ...context, untrusted: isUntrustedFill(extra) });
      await openCopy(extra.address, fill, [], context);

      const store = storeOf(origin, settings);
      const before = store.readMetadata();
      const { newVersions } = before ? summaryOf(store, before) : await addOrigin(origin, context);
      await store.writeFill(fill);
      const copy = store.readCopy() ?? (await fetchCopy(origin, context));
      const metadata = cache.keep(store, await rebuildMetadata(store, copy, context));
      await store.writeSeen(metadata.versions.filter((version) => !newVersions.includes(version)));
      return summaryOf(store, metadata);
    },

    async markSeen(source) {
      const { store, metadata } = await findStored(source);
      if (summaryOf(store, metadata).newVersions.length > 0) await store.writeSeen(metadata.versions);
    },

    async remove(source) {
      const { store, metadata } = await findStored(source);
      const summary = summaryOf(store, metadata);
      await store.remove();
      cache.drop(store);
      return summary;
    },
  };
}

function textCopy(text: string, name?: string): Copy {
  const origin: Origin = { type: 'text', address: `text:${storedName(text)}` };
  return { origin, fetchedAt: new Date().toISOString(), snapshot: textSnapshot(text, name) };
}
