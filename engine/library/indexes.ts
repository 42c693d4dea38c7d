/** The search indexes of the library's sources, from memory, else from the cache, else from their texts. */

import { openCache } from '../cache/cache.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import { indexInCache, type Indexed, type IndexedSource } from '../search/indexed-source.ts';
import { ownName } from './names.ts';
import type { OpenSource } from './open-source.ts';
import type { StoredSource } from './source-store.ts';

export type SearchableSource = IndexedSource & Pick<OpenSource, 'fetchedAt' | 'failure'>;

export interface Indexes {
  /** Cannot be cancelled: the keystroke that cancels a search needs the same index. */
  open(stored: StoredSource): Promise<SearchableSource>;
  remove(id: string): Promise<void>;
}

/** `onChange` is called when a source turns out to have changed since it was indexed. */
export function createIndexes(
  home: string,
  parse: (stored: StoredSource, hold: boolean) => Promise<OpenSource>,
  onChange: () => void,
): Indexes {
  const cache = openCache(home);
  const held = new Map<string, { key: string; indexed: Indexed }>();
  const exclusively = keyedMutex();

  async function indexOf(stored: StoredSource): Promise<Indexed> {
    const { store } = stored;
    const key = keyOf(stored);
    const known = held.get(store.key);
    if (known?.key === key) return known.indexed;

    async function open(): Promise<OpenSource | undefined> {
      const isCurrent = (): boolean => {
        const metadata = store.readMetadata();
        return metadata !== undefined && keyOf({ store, metadata }) === key;
      };
      const source = isCurrent() ? await parse(stored, true) : undefined;
      if (source && isCurrent()) return source;
      onChange();
      return undefined;
    }
    const indexed = await indexInCache(cache, { id: store.key, key, parse: () => parse(stored, false), open });
    held.set(store.key, { key, indexed });
    // Another process may have removed it meanwhile.
    if (!store.hasMetadata()) await remove(store.key);
    return indexed;
  }

  function remove(id: string): Promise<void> {
    held.delete(id);
    return cache.remove(id);
  }

  return {
    async open(stored) {
      const { store, metadata } = stored;
      const { origin, fetchedAt, failure } = metadata;
      const indexed = await exclusively(store.key, () => indexOf(stored));
      return { ...indexed, id: store.key, name: ownName(store, metadata), origin, fetchedAt, failure };
    },
    remove,
  };
}

/** The revision is a hash of the texts. It can lag behind them, as the copy is written first, so their stamp counts too. */
function keyOf({ store, metadata }: StoredSource): string {
  return `${metadata.revision} ${store.copyStamp()}`;
}
