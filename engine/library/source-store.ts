/**
 * The files of one source, in `sources/<key>/`. Things that change for different reasons are in different files, so
 * two processes need no lock: the worst that a race does is to replace one good copy with another.
 */

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import type { Settings } from '../settings.ts';
import type { Inventory, Origin, Snapshot } from '../sources/snapshot.ts';
import type { TreeEntry } from '../sources/tree.ts';
import { stampOf } from '../stamp.ts';
import { readStored, removeStored, storedFiles, storedName, storedNames, writeStored } from './stored-file.ts';

const texts = v.array(v.string());

const origin: v.GenericSchema<Origin> = v.object({
  type: v.picklist(['file', 'folder', 'tarball', 'text', 'url', 'repository', 'galaxy', 'terraform', 'pypi']),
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
  requirements: v.optional(v.array(v.object({ version: v.string(), name: v.string(), constraint: v.string() }))),
  limitedTo: v.optional(v.object({ from: v.optional(v.string()), to: v.optional(v.string()) })),
});

const copy = v.object({ origin, fetchedAt: v.string(), snapshot });

const metadata = v.object({
  /** `History.name`. */
  name: v.string(),
  /** What the notes call themselves, where `name` says nothing. */
  title: v.optional(v.string()),
  origin,
  newest: v.nullable(v.string()),
  versions: texts,
  entryCount: v.number(),
  unread: v.optional(texts),
  fetchedAt: v.string(),
  fills: v.optional(v.array(v.object({ origin, fetchedAt: v.string(), earlierCopy: v.optional(v.boolean()) }))),
  revision: v.string(),
  /** For a local source: the paths that it depends on, and their state when it was last read. */
  watched: texts,
  stamp: v.string(),
  failure: v.optional(v.string()),
});

const chosenName = v.object({ name: v.string() });

const listing = v.object({
  entries: v.array(v.object({ name: v.string(), folder: v.boolean(), id: v.optional(v.string()) })),
});
const packageFile = v.object({ text: v.optional(v.string()) });

/** All that was read from an origin. */
export type Copy = v.InferOutput<typeof copy>;

/** What the library's list needs, so that it opens no copy. A source is in the library while it has metadata. */
export type SourceMetadata = v.InferOutput<typeof metadata>;

export interface StoredSource {
  store: SourceStore;
  metadata: SourceMetadata;
}

/** What has been read of the package's files at one version. Each read gives undefined for what was not kept. */
export interface StoredFiles {
  readExists(): boolean | undefined;
  writeExists(exists: boolean): Promise<void>;
  readListing(folder: string): TreeEntry[] | undefined;
  writeListing(folder: string, entries: TreeEntry[]): Promise<void>;
  /** `text` is absent where the package has no such file. */
  readFile(file: string): { text?: string } | undefined;
  writeFile(file: string, text: string | undefined): Promise<void>;
}

export interface SourceStore {
  key: string;
  folder: string;
  hasMetadata(): boolean;
  readMetadata(): SourceMetadata | undefined;
  writeMetadata(metadata: SourceMetadata): Promise<void>;
  readCopy(): Copy | undefined;
  writeCopy(copy: Copy): Promise<void>;
  /** Changes whenever the copy or a fill is written. */
  copyStamp(): string;
  /** Copies of other origins that were joined to fill gaps. */
  readFills(): Copy[];
  writeFill(fill: Copy): Promise<void>;
  removeFill(origin: Origin): Promise<void>;
  /** The name that the user gave it. */
  readName(): string | undefined;
  writeName(name: string | undefined): Promise<void>;
  /** The versions that were there when the user last looked. */
  readSeen(): string[] | undefined;
  writeSeen(versions: string[]): Promise<void>;
  readInventory(version: string): Inventory | undefined;
  files(version: string): StoredFiles;
  remove(): Promise<void>;
}

const knownMetadata = new Map<string, { stamp: string; metadata: SourceMetadata | undefined }>();

export function keyOf({ address }: Pick<Origin, 'address'>): string {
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

/** The library's sources, as they were last read. */
export function storedSources(home: string): StoredSource[] {
  return allStores(home).flatMap((store) => {
    const metadata = store.readMetadata();
    return metadata ? [{ store, metadata }] : [];
  });
}

/** All metadata is asked for every second while the app is open. */
function readMetadata(home: string, file: string): SourceMetadata | undefined {
  const stamp = stampOf([file]);
  let known = knownMetadata.get(file);
  if (known?.stamp !== stamp) knownMetadata.set(file, (known = { stamp, metadata: readStored(home, file, metadata) }));
  return known.metadata;
}

function storedPackageFiles(home: string, root: string): StoredFiles {
  const at = (kind: string, name: string): string => path.join(root, `${kind}-${storedName(name)}.json`);
  // There can be thousands, and one that a power cut damages is downloaded again.
  const unflushed = { flush: false };
  const versionFile = path.join(root, 'version.json');
  return {
    readExists: () => readStored(home, versionFile, v.object({ exists: v.boolean() }))?.exists,
    writeExists: (exists) => writeStored(versionFile, { exists }),
    readListing: (folder) => readStored(home, at('folder', folder), listing)?.entries,
    writeListing: (folder, entries) => writeStored(at('folder', folder), { folder, entries }, unflushed),
    readFile: (file) => readStored(home, at('file', file), packageFile),
    writeFile: (file, text) => writeStored(at('file', file), { file, text }, unflushed),
  };
}

export function storeOf(origin: Pick<Origin, 'address'>, settings: Settings): SourceStore {
  return sourceStore(settings.home, keyOf(origin));
}

export function sourceStore(home: string, key: string): SourceStore {
  const folder = path.join(sourcesFolder(home), key);
  const at = (...parts: string[]): string => [folder, ...parts].join(path.sep);
  const inventoryFile = (version: string): string => at('inventories', `${storedName(version)}.json`);
  return {
    key,
    folder,
    hasMetadata: () => existsSync(at('card.json')),
    readMetadata: () => readMetadata(home, at('card.json')),
    writeMetadata: (data) => writeStored(at('card.json'), data),
    readCopy: () => readStored(home, at('copy.json'), copy),
    writeCopy: (data) => writeStored(at('copy.json'), data),
    copyStamp: () => stampOf([at('copy.json'), at('fills')]),
    readFills: () => storedFiles(at('fills')).flatMap((file) => readStored(home, file, copy) ?? []),
    writeFill: (data) => writeStored(at('fills', `${keyOf(data.origin)}.json`), data),
    removeFill: (fill) => removeStored(at('fills', `${keyOf(fill)}.json`)),
    // Most have none, and every listing asks: a failed read costs several times the check.
    readName: () => (existsSync(at('name.json')) ? readStored(home, at('name.json'), chosenName)?.name : undefined),
    writeName: (name) => (name ? writeStored(at('name.json'), { name }) : removeStored(at('name.json'))),
    readSeen: () => readStored(home, at('seen.json'), v.object({ versions: texts }))?.versions,
    writeSeen: (versions) => writeStored(at('seen.json'), { versions }),
    readInventory: (version) => readStored(home, inventoryFile(version), v.object({ inventory }))?.inventory,
    files: (version) => storedPackageFiles(home, at('files', storedName(version))),
    async remove() {
      // The metadata goes first, so that a kill halfway leaves no listed source without its copy.
      await removeStored(at('card.json'));
      await removeStored(folder);
    },
  };
}
