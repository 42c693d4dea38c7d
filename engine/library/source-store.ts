/**
 * The files of one source, in `sources/<key>/`. Things that change for different reasons are in different files, so
 * two processes need no lock: the worst that a race does is to replace one good copy with another.
 */

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import type { Inventory, Origin, Snapshot } from '../sources/snapshot.ts';
import { stampOf } from './stamp.ts';
import { readStored, removeStored, storedFiles, storedName, storedNames, writeStored } from './stored-file.ts';

const texts = v.array(v.string());

const origin: v.GenericSchema<Origin> = v.object({
  type: v.picklist(['file', 'folder', 'tarball', 'text', 'url', 'repository', 'galaxy', 'terraform']),
  address: v.string(),
});

const inventory: v.GenericSchema<Inventory> = v.looseObject({
  version: v.string(),
  runtime: v.optional(v.string()),
  plugins: v.optional(v.record(v.string(), texts)),
});

const snapshot: v.GenericSchema<Snapshot> = v.looseObject({
  name: v.string(),
  documents: v.array(
    v.looseObject({
      file: v.string(),
      path: v.string(),
      role: v.picklist(['changelog', 'guide', 'fragment', 'config', 'release']),
      text: v.string(),
    }),
  ),
  releases: v.array(v.looseObject({ version: v.string(), date: v.nullable(v.string()) })),
  inventories: v.array(inventory),
  problems: v.array(v.looseObject({ message: v.string() })),
});

const copy = v.object({ origin, fetchedAt: v.string(), snapshot });

const card = v.object({
  name: v.string(),
  origin,
  newest: v.nullable(v.string()),
  versions: texts,
  entryCount: v.number(),
  unread: v.optional(texts),
  fetchedAt: v.string(),
  revision: v.string(),
  /** For a local source: the paths that it depends on, and their state when it was last read. */
  watched: texts,
  stamp: v.string(),
  failure: v.optional(v.string()),
});

/** All that was read from an origin. */
export type Copy = v.InferOutput<typeof copy>;

/** What the library's list needs, so that it opens no copy. A source is in the library while it has a card. */
export type Card = v.InferOutput<typeof card>;

export interface SourceStore {
  key: string;
  folder: string;
  hasCard(): boolean;
  readCard(): Card | undefined;
  writeCard(card: Card): Promise<void>;
  readCopy(): Copy | undefined;
  writeCopy(copy: Copy): Promise<void>;
  /** Copies of other origins that were joined to fill gaps. */
  readFills(): Copy[];
  writeFill(fill: Copy): Promise<void>;
  /** The versions that were there when the user last looked. */
  readSeen(): string[] | undefined;
  writeSeen(versions: string[]): Promise<void>;
  readInventory(version: string): Inventory | undefined;
  writeInventory(version: string, inventory: Inventory): Promise<void>;
  remove(): Promise<void>;
}

const knownCards = new Map<string, { stamp: string; card: Card | undefined }>();

export function keyOf({ address }: Origin): string {
  return storedName(address);
}

export function isKey(text: string): boolean {
  return /^[0-9a-f]{16}$/.test(text);
}

function sourcesFolder(home: string): string {
  return path.join(home, 'sources');
}

export function allStores(home: string): SourceStore[] {
  return storedNames(sourcesFolder(home))
    .filter(isKey)
    .map((key) => sourceStore(home, key));
}

/** Every card is asked for every second while the app is open. */
function readCard(home: string, file: string): Card | undefined {
  const stamp = stampOf([file]);
  let known = knownCards.get(file);
  if (known?.stamp !== stamp) knownCards.set(file, (known = { stamp, card: readStored(home, file, card) }));
  return known.card;
}

export function sourceStore(home: string, key: string): SourceStore {
  const folder = path.join(sourcesFolder(home), key);
  const at = (...parts: string[]): string => [folder, ...parts].join(path.sep);
  const inventoryFile = (version: string): string => at('inventories', `${storedName(version)}.json`);
  return {
    key,
    folder,
    hasCard: () => existsSync(at('card.json')),
    readCard: () => readCard(home, at('card.json')),
    writeCard: (data) => writeStored(at('card.json'), data),
    readCopy: () => readStored(home, at('copy.json'), copy),
    writeCopy: (data) => writeStored(at('copy.json'), data),
    readFills: () => storedFiles(at('fills')).flatMap((file) => readStored(home, file, copy) ?? []),
    writeFill: (data) => writeStored(at('fills', `${keyOf(data.origin)}.json`), data),
    readSeen: () => readStored(home, at('seen.json'), v.object({ versions: texts }))?.versions,
    writeSeen: (versions) => writeStored(at('seen.json'), { versions }),
    readInventory: (version) => readStored(home, inventoryFile(version), v.object({ inventory }))?.inventory,
    writeInventory: (version, data) => writeStored(inventoryFile(version), { inventory: data }),
    async remove() {
      // The card goes first, so that a kill halfway leaves no listed source without its copy.
      await removeStored(at('card.json'));
      await removeStored(folder);
    },
  };
}
