import pMap from 'p-map';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Added, SourceSummary } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { textSnapshot } from '../sources/load.ts';
import type { LoadContext, Origin } from '../sources/snapshot.ts';
import { checkpoint, type Task } from '../task.ts';
import { asListed, findListed, findOrigins, notInLibrary } from './find-source.ts';
import { fetchNewCopy, rebuildCard, reload, reloadFills, storeCopy, summaryOf } from './listed-source.ts';
import { fetchCopy, isUntrustedFill, openCopy, storeOf, type OpenSource } from './open-source.ts';
import { createShelf } from './shelf.ts';
import { allStores, isKey, type Card, type Copy, type SourceStore } from './source-store.ts';
import { storedName } from './stored-file.ts';

export type { OpenSource };

/** One is parsed while others wait for the disk or the network. */
export const SOURCES_AT_ONCE = 4;

type OpenTask = Task & { untrusted?: boolean };

/** Of the packages in a folder or the sources in the library, one that cannot be read does not stop the others. */
export interface Opened {
  sources: OpenSource[];
  skipped: Added['skipped'];
}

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
  openText(text: string, task?: Task): Promise<OpenSource>;
  add(source: string, task?: Task): Promise<Added>;
  addText(text: string, name: string | undefined, task?: Task): Promise<Added>;
  refresh(source: string, task?: Task): Promise<SourceSummary>;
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
  const shelf = createShelf(changed);
  const contextOf = (task: OpenTask = {}): LoadContext => ({ ...task, settings });

  async function findOne(source: string): Promise<Origin> {
    const [origin, ...others] = await findOrigins(source, settings);
    if (origin && others.length === 0) return origin;
    throw new RelnotesError(
      'usage',
      `${source} holds ${others.length + 1} packages. Name one, such as ${origin?.address}.`,
    );
  }

  async function findCard(source: string): Promise<{ store: SourceStore; card: Card }> {
    const origin = (isKey(source) ? undefined : findListed(source, settings)) ?? (await findOne(source));
    const [listed = origin] = isKey(source) ? [] : asListed([origin], settings);
    const store = storeOf(listed, settings);
    const card = store.readCard();
    if (!card) throw notInLibrary(origin.address);
    return { store, card };
  }

  async function openOrigin(origin: Origin, context: LoadContext): Promise<OpenSource> {
    const store = storeOf(origin, settings);
    const card = await shelf.card(store, context);
    return card ? shelf.openListed(store, card, context) : shelf.openUnlisted(origin, context);
  }

  async function addCopy(copy: Copy, context: LoadContext): Promise<SourceSummary> {
    const store = storeOf(copy.origin, settings);
    return summaryOf(store, shelf.keep(store, await storeCopy(store, copy, context)));
  }

  async function addOrigin(origin: Origin, context: LoadContext): Promise<SourceSummary> {
    const store = storeOf(origin, settings);
    const card = store.readCard();
    if (card) return refreshCard(store, card, context);
    const kept = store.readCopy();
    return addCopy(kept && settings.offline ? kept : await fetchNewCopy(origin, kept, context), context);
  }

  async function refreshCard(store: SourceStore, card: Card, context: LoadContext): Promise<SourceSummary> {
    if (card.origin.type === 'text') return summaryOf(store, card);
    const fillFailure = await reloadFills(store, context);
    const summary = summaryOf(store, shelf.keep(store, await reload(store, card, context)));
    return { ...summary, failure: summary.failure ?? fillFailure };
  }

  async function listedCards(context: LoadContext): Promise<{ store: SourceStore; card: Card }[]> {
    const cards = [];
    for (const store of allStores(settings.home)) {
      const card = await shelf.card(store, context);
      if (card) cards.push({ store, card });
    }
    const { compare } = new Intl.Collator('en', { numeric: true });
    return cards.sort((a, b) => compare(a.card.name, b.card.name));
  }

  return {
    settings,

    list: async (task) => (await listedCards(contextOf(task))).map(({ store, card }) => summaryOf(store, card)),

    summary({ origin }) {
      const store = storeOf(origin, settings);
      const card = store.readCard();
      return card && summaryOf(store, card);
    },

    open: async (source, task) => openOrigin(await findOne(source), contextOf(task)),

    async openAll(source, task = {}) {
      const context = contextOf(task);
      if (source !== undefined) {
        return forEach(await findOrigins(source, settings), task, (origin) => openOrigin(origin, context));
      }
      const kept = whole;
      if (watchers > 0 && kept.opened) return kept.opened;
      const listed = (await listedCards(context)).map((each) => ({ ...each, address: each.card.name }));
      return (kept.opened = await forEach(listed, task, ({ store, card }) => shelf.openListed(store, card, context)));
    },

    watched() {
      changed();
      watchers++;
      return { changed, end: () => void watchers-- };
    },

    openText: (text, task) => openCopy('-', textCopy(text), [], contextOf(task)),

    add: async (source, task = {}) =>
      forEach(asListed(await findOrigins(source, settings), settings), task, (origin) =>
        addOrigin(origin, contextOf(task)),
      ),

    addText: async (text, name, task) => ({
      sources: [await addCopy(textCopy(text, name), contextOf(task))],
      skipped: [],
    }),

    async refresh(source, task) {
      const { store, card } = await findCard(source);
      return refreshCard(store, card, contextOf(task));
    },

    async fill(source, address, task) {
      const context = contextOf(task);
      const origin = await findOne(source);
      const extra = await findOne(address);
      const fill = await fetchCopy(extra, { ...context, untrusted: isUntrustedFill(extra) });
      await openCopy(extra.address, fill, [], context);

      const store = storeOf(origin, settings);
      const before = store.readCard();
      const { newVersions } = before ? summaryOf(store, before) : await addOrigin(origin, context);
      await store.writeFill(fill);
      const copy = store.readCopy() ?? (await fetchCopy(origin, context));
      const card = shelf.keep(store, await rebuildCard(store, copy, context));
      await store.writeSeen(card.versions.filter((version) => !newVersions.includes(version)));
      return summaryOf(store, card);
    },

    async markSeen(source) {
      const { store, card } = await findCard(source);
      if (summaryOf(store, card).newVersions.length > 0) await store.writeSeen(card.versions);
    },

    async remove(source) {
      const { store, card } = await findCard(source);
      const summary = summaryOf(store, card);
      await store.remove();
      shelf.drop(store);
      return summary;
    },
  };
}

function textCopy(text: string, name?: string): Copy {
  const origin: Origin = { type: 'text', address: `text:${storedName(text)}` };
  return { origin, fetchedAt: new Date().toISOString(), snapshot: textSnapshot(text, name) };
}

/** A failure is thrown where there is only one to do, and listed where there are more. */
async function forEach<Place extends { address: string }, Result>(
  places: Place[],
  task: Task,
  work: (place: Place) => Promise<Result>,
): Promise<{ sources: Result[]; skipped: Added['skipped'] }> {
  let done = 0;
  const outcomes = await pMap(
    places,
    async (place): Promise<{ sources: Result[]; skipped: Added['skipped'] }> => {
      await checkpoint(task, { message: `Reading ${place.address}`, done: done++, total: places.length });
      try {
        return { sources: [await work(place)], skipped: [] };
      } catch (error) {
        if (places.length === 1 || !isSourceFailure(error)) throw error;
        return { sources: [], skipped: [{ address: place.address, reason: error.message }] };
      }
    },
    { concurrency: SOURCES_AT_ONCE },
  );
  return { sources: outcomes.flatMap(({ sources }) => sources), skipped: outcomes.flatMap(({ skipped }) => skipped) };
}
