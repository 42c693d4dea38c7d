/** Keeping one of the library's sources up to date. Whatever fails, the last good copy stays. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { SourceSummary } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { isLocal, watchedPaths } from '../sources/load.ts';
import type { LoadContext, Origin, Snapshot } from '../sources/snapshot.ts';
import { fetchCopy, isUntrustedFill, openCopy, type OpenSource } from './open-source.ts';
import type { Card, Copy, SourceStore } from './source-store.ts';
import { stampOf } from './stamp.ts';
import { storedName } from './stored-file.ts';

export interface Listed {
  card: Card;
  source: OpenSource;
}

/** Makes `copy` the stored one and puts the source in the library. */
export async function storeCopy(store: SourceStore, copy: Copy, context: LoadContext): Promise<Listed> {
  const listed = await describe(store, copy, context);
  await Promise.all([store.writeCopy(copy), store.readSeen() ?? store.writeSeen(listed.card.versions)]);
  await store.writeCard(listed.card);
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

/** Reads a source again. A failure goes on its card. */
export async function reload(store: SourceStore, card: Card, context: LoadContext): Promise<Listed | { card: Card }> {
  // Taken first, so that a change during the read is noticed next time.
  const stamp = stampOf(card.watched);
  try {
    const copy = await fetchNewCopy(card.origin, store.readCopy(), context);
    return store.hasCard() ? await storeCopy(store, copy, context) : { card };
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    const failed = { ...(store.readCard() ?? card), stamp, failure: error.message };
    // Working offline says nothing about the source.
    if (store.hasCard() && error.code !== 'offline') await store.writeCard(failed);
    return { card: failed };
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

/** Writes the card anew from what is stored. */
export async function rebuildCard(store: SourceStore, copy: Copy, context: LoadContext): Promise<Listed> {
  const { card, source } = await describe(store, copy, context);
  // The stored copy may be older than its files.
  const rebuilt = { ...card, stamp: '' };
  await store.writeCard(rebuilt);
  return { card: rebuilt, source };
}

export function hasChangedOnDisk(card: Card): boolean {
  return stampOf(card.watched) !== card.stamp;
}

export function summaryOf(store: SourceStore, card: Card): SourceSummary {
  const { versions, watched: _watched, stamp: _stamp, ...figures } = card;
  const seen = new Set(store.readSeen() ?? versions);
  const newVersions = versions.filter((version) => !seen.has(version));
  return { id: store.key, ...figures, versionCount: versions.length, newVersions };
}

export function historyFigures({
  versions,
  partial,
}: History): Pick<Card, 'newest' | 'versions' | 'entryCount' | 'unread'> {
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
  const card = { name: source.name, origin, ...historyFigures(source.history), fetchedAt, revision, watched, stamp };
  return { card, source };
}

function lacksPartOf(snapshot: Snapshot, old: Snapshot): boolean {
  const files = new Set(snapshot.documents.map(({ file }) => file));
  return snapshot.releases.length < old.releases.length || old.documents.some(({ file }) => !files.has(file));
}
