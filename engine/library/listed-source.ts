/** Keeping one of the library's sources up to date. Whatever fails, the last good copy stays. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { Fill } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { readEntries } from '../history/read-entries.ts';
import { isLocal, watchedPaths } from '../sources/load.ts';
import type { LoadContext, Origin, Snapshot } from '../sources/snapshot.ts';
import { asEarlierCopy, hasDroppedOldest, isEarlierCopy, isSuperseded } from './earlier-copy.ts';
import { titleOf } from './names.ts';
import { fetchCopy, isUntrustedFill, openCopy, type OpenSource } from './open-source.ts';
import type { Copy, SourceMetadata, SourceStore } from './source-store.ts';
import { stampOf } from '../stamp.ts';
import { storedName } from './stored-file.ts';

export interface ParsedCopy {
  copy: Copy;
  metadata: SourceMetadata;
  source: OpenSource;
}

/** The metadata alone, where nothing new was parsed. */
export type Reloaded = ParsedCopy | { metadata: SourceMetadata };

/** Stores nothing. Throws where the copy and its fills have no version. */
export async function parseCopy(id: string, copy: Copy, fills: Copy[], context: LoadContext): Promise<ParsedCopy> {
  const { origin, fetchedAt, snapshot } = copy;
  const watched = isLocal(origin) ? watchedPaths(origin, snapshot) : [];
  const stamp = stampOf(watched);
  const source = await openCopy(id, copy, fills, context);
  const { history } = source;
  await readEntries(history, context);
  const metadata = {
    name: history.name,
    title: titleOf(history, origin),
    origin,
    ...historyFigures(history),
    fetchedAt,
    fills: fills.map(describeFill),
    revision: storedName(JSON.stringify([snapshot, ...fills.map((fill) => fill.snapshot)])),
    watched,
    stamp,
  };
  return { copy, metadata, source };
}

/** Makes the copy the stored one, and puts the source in the library. */
export async function storeCopy(store: SourceStore, parsed: ParsedCopy): Promise<ParsedCopy> {
  await Promise.all([store.writeCopy(parsed.copy), store.readSeen() ?? store.writeSeen(parsed.metadata.versions)]);
  await store.writeMetadata(parsed.metadata);
  return parsed;
}

/** Reads an origin again. Throws where a failure has cost the result part of what the stored copy has. */
export async function fetchNewCopy(origin: Origin, old: Copy | undefined, context: LoadContext): Promise<Copy> {
  const copy = await fetchCopy(origin, { ...context, previous: old?.snapshot });
  const [problem] = copy.snapshot.problems;
  if (problem && old && lacksPartOf(copy.snapshot, old.snapshot)) {
    throw new RelnotesError('unreadable', `Only a part could be read. ${problem.message}`);
  }
  return copy;
}

/** Reads a source again. A failure goes in its metadata. */
export async function reload(store: SourceStore, metadata: SourceMetadata, context: LoadContext): Promise<Reloaded> {
  // Taken first, so that a change during the read is noticed next time.
  const stamp = stampOf(metadata.watched);
  try {
    const old = store.readCopy();
    const copy = old && old.origin.type === 'text' ? old : await fetchNewCopy(metadata.origin, old, context);
    return store.hasMetadata() ? await replaceCopy(store, metadata, old, copy, context) : { metadata };
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    const failed = { ...(store.readMetadata() ?? metadata), stamp, failure: error.message };
    // Working offline says nothing about the source.
    if (store.hasMetadata() && error.code !== 'offline') await store.writeMetadata(failed);
    return { metadata: failed };
  }
}

/** Reads the fills again. Returns the first failure, if any. */
export async function reloadFills(store: SourceStore, context: LoadContext): Promise<string | undefined> {
  let failure: string | undefined;
  for (const fill of store.readFills().filter(({ origin }) => origin.type !== 'text')) {
    try {
      const untrusted = isUntrustedFill(fill.origin);
      await store.writeFill(await fetchNewCopy(fill.origin, fill, { ...context, untrusted }));
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failure ??= error.message;
    }
  }
  return failure;
}

/** Writes the metadata anew from what is stored. */
export async function rebuildMetadata(store: SourceStore, copy: Copy, context: LoadContext): Promise<ParsedCopy> {
  const parsed = await parseCopy(store.key, copy, store.readFills(), context);
  // The stored copy may be older than its files.
  const metadata = { ...parsed.metadata, stamp: '', failure: store.readMetadata()?.failure };
  await store.writeMetadata(metadata);
  return { ...parsed, metadata };
}

export function hasChangedOnDisk(metadata: SourceMetadata): boolean {
  return stampOf(metadata.watched) !== metadata.stamp;
}

/** Metadata of format 1 does not list them. */
export function fillsOf(store: SourceStore, metadata: SourceMetadata): Fill[] {
  return metadata.fills ?? store.readFills().map(describeFill);
}

export function unseenVersions(versions: readonly string[], seen: readonly string[] = versions): string[] {
  const known = new Set(seen);
  return versions.filter((version) => !known.has(version));
}

export function historyFigures({
  versions,
  partial,
}: History): Pick<SourceMetadata, 'newest' | 'versions' | 'entryCount' | 'unread'> {
  return {
    newest: (versions.find(({ unreleased }) => !unreleased) ?? versions[0])?.version ?? null,
    versions: versions.map(({ version }) => version),
    entryCount: versions.flatMap(({ sections }) => sections).reduce((sum, { entries }) => sum + entries.length, 0),
    unread: partial?.map(({ message }) => message),
  };
}

async function replaceCopy(
  store: SourceStore,
  before: SourceMetadata,
  old: Copy | undefined,
  copy: Copy,
  context: LoadContext,
): Promise<ParsedCopy> {
  let fills = store.readFills();
  let parsed = await parseCopy(store.key, copy, fills, context);
  if (old && hasDroppedOldest(before.versions, copy, parsed.source.history)) {
    const earlier = asEarlierCopy(old);
    await store.writeFill(earlier);
    fills = store.readFills();
    parsed = await parseCopy(store.key, copy, fills, context);
  }
  const { history } = parsed.source;
  const superseded = fills.filter((fill) => isSuperseded(fill, history));
  if (superseded.length === 0) return storeCopy(store, parsed);
  const rest = fills.filter((fill) => !superseded.includes(fill));
  const stored = await storeCopy(store, await parseCopy(store.key, copy, rest, context));
  for (const { origin } of superseded) await store.removeFill(origin);
  return stored;
}

function describeFill({ origin, fetchedAt }: Copy): Fill {
  return { origin, fetchedAt, earlierCopy: isEarlierCopy({ origin }) || undefined };
}

function lacksPartOf(snapshot: Snapshot, old: Snapshot): boolean {
  const files = new Set(snapshot.documents.map(({ file }) => file));
  return snapshot.releases.length < old.releases.length || old.documents.some(({ file }) => !files.has(file));
}
