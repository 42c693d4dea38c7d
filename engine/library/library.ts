import { RelnotesError } from '../../parsers/errors.ts';
import type { Added, SourceSummary } from '../api.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import type { Settings } from '../settings.ts';
import type { LoadContext, Origin, VersionRange } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import { forgetUnusedFolders } from './added-folders.ts';
import { addInstalledSince, addSources, addText, textCopy, type TextNames } from './adding.ts';
import { addFill, dropFill } from './fills.ts';
import { asListed, findListed, findOrigins, notInLibrary } from './find-source.ts';
import { forEach, lookUp, type Outcomes } from './for-each.ts';
import type { SearchableSource } from './indexes.ts';
import { checkedName, ownName } from './names.ts';
import { openCopy, type OpenSource } from './open-source.ts';
import { createSourceCache } from './source-cache.ts';
import { allStores, isKey, storeOf, type StoredSource } from './source-store.ts';
import { summarise, summariseOne } from './summary.ts';

export type { OpenSource };

interface OpenTask extends Task {
  untrusted?: boolean;
  /**
   * The question being asked. A remote source that is not in the library then fetches only what answers it. One that is
   * in the library is refreshed first, if its copy is over a day old and `to` is not a version that it has.
   */
  range?: VersionRange;
  /** A source that has no notes opens too, with no `versions`. It is never one of the library's. */
  withoutNotes?: boolean;
}

/** Of the packages in a folder or the sources in the library, one that cannot be read does not stop the others. */
type Opened = Outcomes<OpenSource>;
export type Searchable = Outcomes<SearchableSource>;

/** `source` is any SOURCE but `-`: an id, a name in the library, a path, a URL or a package address. */
export interface Library {
  settings: Settings;
  /** By name. */
  list(task?: Task): Promise<SourceSummary[]>;
  /** Undefined for a source that is not in the library. */
  summary(source: OpenSource): SourceSummary | undefined;
  /** Opens a source without adding it. */
  open(source: string, task?: OpenTask): Promise<OpenSource>;
  /** Opens each package where `source` is a folder of them. */
  openAll(source: string, task?: OpenTask): Promise<Opened>;
  /** Likewise, or the whole library where there is no `source`. The library's sources are not parsed for this. */
  openForSearch(source: string | undefined, task?: Task): Promise<Searchable>;
  /**
   * For a caller that polls every source's files itself, and calls `changed` when one has. Until it calls `end`, the
   * whole library is opened without that check, which would be half of the time of a search.
   */
  watched(): { changed(): void; end(): void };
  /** Stores nothing. The `id` of the result opens it again for as long as this library lives. */
  openText(text: string, task?: Task): Promise<OpenSource>;
  /** Throws where the one source that was named fails. A task that is cancelled adds none. */
  add(sources: readonly string[], task?: Task): Promise<Added>;
  addText(text: string, names?: TextNames, task?: Task): Promise<Added>;
  refresh(sources: readonly string[], task?: Task): Promise<Added>;
  /** An empty name stands for the default one. */
  rename(source: string, name: string): Promise<SourceSummary>;
  /** Joins the notes at `address` to a source, and adds the source if need be. */
  fill(source: string, address: string, task?: Task): Promise<SourceSummary>;
  dropFill(source: string, address: string, task?: Task): Promise<SourceSummary>;
  markSeen(source: string): Promise<void>;
  /** `opened` is the source as it was, unless its copy could not be read. */
  remove(source: string): Promise<{ summary: SourceSummary; opened?: OpenSource }>;
}

export function openLibrary(settings: Settings): Library {
  const { home } = settings;
  let watchers = 0;
  /** Replaced whenever a source may have changed, so that a result that was on its way is not kept. */
  let whole: { opened?: Searchable } = {};
  const changed = (): void => void (whole = {});
  const cache = createSourceCache(settings, changed);
  const piped = new Map<string, OpenSource>();
  const exclusively = keyedMutex();
  /** What is in the library is always loaded whole, and has notes. */
  const contextOf = ({ signal, report, untrusted }: OpenTask = {}): LoadContext => ({
    signal,
    report,
    untrusted,
    settings,
  });
  const summaryOf = (source: StoredSource): SourceSummary => summariseOne(home, source);

  async function indexedSummary(source: StoredSource, task: Task = {}): Promise<SourceSummary> {
    await cache.index([source], task);
    return summaryOf(source);
  }

  async function findOne(source: string): Promise<Origin> {
    const [origin, ...others] = await findOrigins(source, settings);
    if (origin && others.length === 0) return origin;
    throw new RelnotesError(
      'usage',
      `${source} holds ${others.length + 1} packages. Name one, such as ${origin?.address}.`,
    );
  }

  async function findStored(source: string): Promise<StoredSource> {
    const origin = (isKey(source) ? undefined : findListed(source, settings)) ?? (await findOne(source));
    const [listed = origin] = isKey(source) ? [] : asListed([origin], settings);
    const store = storeOf(listed, settings);
    const metadata = store.readMetadata();
    if (!metadata) throw notInLibrary(origin.address);
    return { store, metadata };
  }

  async function openOrigin(origin: Origin, task: OpenTask = {}): Promise<OpenSource> {
    const store = storeOf(origin, settings);
    const context = contextOf(task);
    const metadata = await cache.metadata(store, context, task.range);
    return metadata
      ? cache.openListed({ store, metadata }, context)
      : cache.openUnlisted(origin, { ...task, settings });
  }

  async function originForSearch(origin: Origin, task: Task): Promise<SearchableSource> {
    const store = storeOf(origin, settings);
    const metadata = await cache.metadata(store, contextOf(task));
    if (metadata) return cache.openForSearch({ store, metadata });
    return unlistedForSearch(await cache.openUnlisted(origin, { ...task, settings }));
  }

  /** `address` is what progress and failures call each. */
  function labelled(sources: StoredSource[]): (StoredSource & { address: string })[] {
    return sources.map((each) => ({ ...each, address: ownName(each.store, each.metadata) }));
  }

  async function listedSources(context: LoadContext): Promise<StoredSource[]> {
    await exclusively('folders', () => addInstalledSince(cache, context));
    const sources = [];
    for (const store of allStores(home)) {
      const metadata = await cache.metadata(store, context);
      if (metadata) sources.push({ store, metadata });
    }
    return sources;
  }

  return {
    settings,

    list: async (task) => sortedBy(summarise(home, await listedSources(contextOf(task))), ({ name }) => name),

    summary({ origin }) {
      const store = storeOf(origin, settings);
      const metadata = store.readMetadata();
      return metadata && summaryOf({ store, metadata });
    },

    open: async (source, task) => piped.get(source) ?? openOrigin(await findOne(source), task),

    async openAll(source, task = {}) {
      const text = piped.get(source);
      if (text) return { sources: [text], skipped: [] };
      return forEach(await findOrigins(source, settings), task, openOrigin);
    },

    async openForSearch(source, task = {}) {
      if (source !== undefined) {
        const text = piped.get(source);
        if (text) return { sources: [await unlistedForSearch(text)], skipped: [] };
        return forEach(await findOrigins(source, settings), task, originForSearch);
      }
      const kept = whole;
      if (watchers > 0 && kept.opened) return kept.opened;
      const listed = sortedBy(labelled(await listedSources(contextOf(task))), ({ address }) => address);
      return (kept.opened = await forEach(listed, task, cache.openForSearch));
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

    async add(typed, task) {
      const { sources, skipped } = await addSources(typed, cache, contextOf(task));
      return { sources: summarise(home, sources), skipped };
    },

    addText: async (text, names = {}, task = {}) => ({
      sources: [await indexedSummary(await addText(text, names, cache, contextOf(task)), task)],
      skipped: [],
    }),

    async refresh(typed, task = {}) {
      const found = await lookUp(typed, findStored, false);
      const refreshOne = (each: StoredSource, own: Task): Promise<StoredSource> => cache.refresh(each, contextOf(own));
      const { sources, skipped } = await forEach(labelled(found.sources), task, refreshOne, false);
      await cache.index(sources, task);
      return { sources: summarise(home, sources), skipped: found.skipped.concat(skipped) };
    },

    async rename(source, name) {
      const stored = await findStored(source);
      await stored.store.writeName(checkedName(name, stored.store.key, home));
      changed();
      return summaryOf(stored);
    },

    fill: async (source, address, task) =>
      indexedSummary(await addFill(await findOne(source), await findOne(address), cache, contextOf(task)), task),

    dropFill: async (source, address, task) =>
      indexedSummary(await dropFill(await findStored(source), address, cache, contextOf(task)), task),

    async markSeen(source) {
      const { store, metadata } = await findStored(source);
      if (store.readSeen()?.join() !== metadata.versions.join()) await store.writeSeen(metadata.versions);
    },

    async remove(source) {
      const stored = await findStored(source);
      const summary = summaryOf(stored);
      const opened = stored.store.readCopy() && (await cache.openListed(stored, contextOf()).catch(() => undefined));
      await cache.remove(stored.store);
      await forgetUnusedFolders(home, (address) => storeOf({ address }, settings).hasMetadata());
      return { summary, opened };
    },
  };
}

async function unlistedForSearch(source: OpenSource): Promise<SearchableSource> {
  return (await import('../search/indexed-source.ts')).indexInMemory(source);
}

function sortedBy<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return items.toSorted((a, b) => compare(nameOf(a), nameOf(b)));
}
