/** Keeping one of the library's sources up to date. Whatever fails, the last good copy stays. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { SourceSummary } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { isLocal, watchedPaths } from '../sources/load.ts';
import type { LoadContext, Origin, Snapshot } from '../sources/snapshot.ts';
import { fetchCopy, isUntrustedFill, openCopy, type OpenSource } from './open-source.ts';
import type { SourceMetadata, Copy, SourceStore } from './source-store.ts';
import { stampOf } from './stamp.ts';
import { storedName } from './stored-file.ts';

export interface Listed {
  metadata: SourceMetadata;
  source: OpenSource;
}

/** Makes `copy` the stored one and puts the source in the library. */
export async function storeCopy(store: SourceStore, copy: Copy, context: LoadContext): Promise<Listed> {
  const listed = await describe(store, copy, context);
  await Promise.all([store.writeCopy(copy), store.readSeen() ?? store.writeSeen(listed.metadata.versions)]);
  await store.writeMetadata(listed.metadata);
  return listed;
}

/** Reads an origin again. Throws where the result has lost part of what the stored copy has. */
export async function fetchNewCopy(origin: Origin, old: Copy | undefined, context: LoadContext): Promise<Copy> {
  const copy = await fetchCopy(origin, { ...context, previous: old?.snapshot });
  const [problem] = copy.snapshot.problems;
  if (problem && old && lacksPartOf(copy.snapshot, old.snapshot)) {
    throw new RelnotesError('unreadable', `Only a part could be read. ${problem.message}`);
  }
  return copy;
}

/** Reads a source again. A failure goes in its metadata. */
export async function reload(
  store: SourceStore,
  metadata: SourceMetadata,
  context: LoadContext,
): Promise<Listed | { metadata: SourceMetadata }> {
  // Taken first, so that a change during the read is noticed next time.
  const stamp = stampOf(metadata.watched);
  try {
    const copy = await fetchNewCopy(metadata.origin, store.readCopy(), context);
    return store.hasMetadata() ? await storeCopy(store, copy, context) : { metadata };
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
  for (const fill of store.readFills()) {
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
export async function rebuildMetadata(store: SourceStore, copy: Copy, context: LoadContext): Promise<Listed> {
  const { metadata, source } = await describe(store, copy, context);
  // The stored copy may be older than its files.
  const rebuilt = { ...metadata, stamp: '' };
  await store.writeMetadata(rebuilt);
  return { metadata: rebuilt, source };
}

export function hasChangedOnDisk(metadata: SourceMetadata): boolean {
  return stampOf(metadata.watched) !== metadata.stamp;
}

export function summaryOf(store: SourceStore, metadata: SourceMetadata): SourceSummary {
  const { versions, watched: _watched, stamp: _stamp, ...figures } = metadata;
  const seen = new Set(store.readSeen() ?? versions);
  const newVersions = versions.filter((version) => !seen.has(version));
  return { id: store.key, ...figures, versionCount: versions.length, newVersions };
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

async function describe(store: SourceStore, copy: Copy, context: LoadContext): Promise<Listed> {
  const { origin, fetchedAt, snapshot } = copy;
  const watched = isLocal(origin) ? watchedPaths(origin, snapshot) : [];
  const stamp = stampOf(watched);
  const fills = store.readFills();
  const source = await openCopy(store.key, copy, fills, context);
  const revision = storedName(JSON.stringify([snapshot, ...fills.map((fill) => fill.snapshot)]));
  const metadata = {
    name: source.name,
    origin,
    ...historyFigures(source.history),
    fetchedAt,
    revision,
    watched,
    stamp,
  };
  return { metadata, source };
}

function lacksPartOf(snapshot: Snapshot, old: Snapshot): boolean {
  const files = new Set(snapshot.documents.map(({ file }) => file));
  return snapshot.releases.length < old.releases.length || old.documents.some(({ file }) => !files.has(file));
}
