/** A source as a search sees it. One of the library's is read from the cache, and parsed only where that fails. */

import { SOURCE, TITLED_SOURCE } from '../../parsers/model.ts';
import type { Cache } from '../cache/cache.ts';
import type { History, HistoryOutline } from '../history/history.ts';
import { readEntries } from '../history/read-entries.ts';
import type { Item, ItemSource, OutlinedSource } from '../views/item.ts';
import { missingIn } from '../views/missing-history.ts';
import { buildIndex, searchedItems, type SourceIndex } from './source-index.ts';

export type Placed = Omit<Item, 'source'>;

export interface Indexed {
  history: HistoryOutline;
  /** The stretches of its history that have no notes, as sentences. */
  missing: string[];
  index: SourceIndex;
  /** The items at these positions. Undefined where the source has changed since it was indexed. */
  itemsAt(positions: readonly number[]): Promise<Placed[] | undefined>;
  /** Parses the source. Undefined likewise. */
  open(): Promise<ItemSource | undefined>;
}

export interface IndexedSource extends Omit<OutlinedSource, 'history'>, Indexed {}

/** JSON leaves out an entry's markup, which has symbols for keys. */
interface StoredItem extends Placed {
  markup?: string;
  titledMarkup?: string;
}

const inMemory = new WeakMap<History, Promise<Indexed>>();

/** For a source that is not in the library, and so has been parsed anyway. */
export async function indexInMemory<Source extends ItemSource>(
  source: Source,
): Promise<Omit<Source, 'history'> & Indexed> {
  async function build(): Promise<Indexed> {
    const items = await readItems(source);
    const summary = await summarize(source, items);
    return { ...summary, itemsAt: async (positions) => pick(items, positions), open: async () => source };
  }
  const indexed = inMemory.get(source.history) ?? build();
  inMemory.set(source.history, indexed);
  return { ...source, ...(await indexed) };
}

interface CachedSource {
  id: string;
  /** Changes whenever its texts do. */
  key: string;
  parse(): Promise<ItemSource>;
  open: Indexed['open'];
}

export async function indexInCache(cache: Cache, { id, key, parse, open }: CachedSource): Promise<Indexed> {
  const itemsSlot = { owner: id, name: 'search-items', key };
  /** Held only while the cache cannot be written. */
  let unwritten: Placed[] | undefined;

  async function saveItems(source: ItemSource): Promise<Item[]> {
    const items = await readItems(source);
    if (!(await cache.writeList(itemsSlot, items.map(toStored)))) unwritten = items;
    return items;
  }

  async function itemsAt(positions: readonly number[]): Promise<Placed[] | undefined> {
    if (unwritten) return pick(unwritten, positions);
    const stored = cache.readList<StoredItem>(itemsSlot, positions);
    if (stored) return stored.map(fromStored);
    const source = await open();
    return source && pick(await saveItems(source), positions);
  }

  const summary = await cache.get({ owner: id, name: 'search-index', key }, async () => {
    const source = await parse();
    return summarize(source, await saveItems(source));
  });
  return { ...summary, itemsAt, open };
}

/** In steps, which let other calls through. */
async function readItems(source: ItemSource): Promise<Item[]> {
  await readEntries(source.history, {});
  return searchedItems(source);
}

async function summarize({ history }: ItemSource, items: Item[]): Promise<Omit<Indexed, 'itemsAt' | 'open'>> {
  return { history: outlineOf(history), missing: missingIn(history), index: await buildIndex(items) };
}

function outlineOf({ name, identity, formats, partial, versions, guides }: History): HistoryOutline {
  return {
    name,
    identity,
    formats,
    partial,
    versions: [...new Set(versions.map(({ file }) => file))].map((file) => ({ file })),
    guides: guides.map((guide) => ({ file: guide.file, identity: guide.identity })),
  };
}

function pick(items: readonly Placed[], positions: readonly number[]): Placed[] {
  return positions.flatMap((position) => items[position] ?? []);
}

function toStored({ entry, version, file, inGuide }: Item): StoredItem {
  return { entry, version, file, inGuide, markup: entry[SOURCE], titledMarkup: entry[TITLED_SOURCE] };
}

function fromStored({ entry, version, file, inGuide, markup, titledMarkup }: StoredItem): Placed {
  if (markup !== undefined) entry[SOURCE] = markup;
  if (titledMarkup !== undefined) entry[TITLED_SOURCE] = titledMarkup;
  return { entry, version, file, inGuide };
}
