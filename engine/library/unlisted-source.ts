/** Opening a source that is not in the library. */

import { isSourceFailure } from '../failure.ts';
import { isLocal, watchedPaths } from '../sources/load.ts';
import { coversRange } from '../sources/remote/range.ts';
import type { Origin, VersionRange } from '../sources/snapshot.ts';
import { fetchNewCopy } from './listed-source.ts';
import { fetchCopy, noVersions, openCopy, type OpenContext, type OpenSource } from './open-source.ts';
import { storeOf, type Copy } from './source-store.ts';
import { stampOf } from '../stamp.ts';

/** How long one process goes without asking a remote source again of its own accord. */
export const ASK_AGAIN_MS = 10 * 60 * 1000;

export interface UnlistedSource {
  source: OpenSource;
  /** Whether `source` still answers a question about this range, or about all of it where there is none. */
  answers(range: VersionRange | undefined): boolean;
}

export async function loadUnlisted(origin: Origin, context: OpenContext): Promise<UnlistedSource> {
  if (!isLocal(origin)) return loadRemote(origin, context);
  const copy = await fetchCopy(origin, context);
  const watched = watchedPaths(origin, copy.snapshot);
  const stamp = stampOf(watched);
  return {
    source: await openCopy(origin.address, copy, [], context),
    answers: (range) => stampOf(watched) === stamp && coversRange(copy.snapshot, range),
  };
}

/** What is fetched is kept even outside the library, so that the same call works offline later. */
async function loadRemote(origin: Origin, context: OpenContext): Promise<UnlistedSource> {
  const store = storeOf(origin, context.settings);
  const kept = store.readCopy();
  const until = Date.now() + ASK_AGAIN_MS;

  async function open(copy: Copy, failure?: string): Promise<UnlistedSource> {
    const covers = coversRange(copy.snapshot, context.range);
    const source = await openCopy(store.key, covers ? copy : markedAsPartial(copy), [], context);
    return {
      source: { ...source, failure },
      answers: (range) => Date.now() < until && coversRange(copy.snapshot, range) === covers,
    };
  }

  if (kept && context.settings.offline) return open(kept);
  try {
    const copy = await fetchNewCopy(origin, kept, context);
    const opened = await open(copy);
    const { history } = opened.source;
    const hasLostNotes = history.versions.length === 0 && kept && (await open(kept)).source.history.versions.length > 0;
    if (hasLostNotes) throw noVersions(origin, history);
    if (!store.hasMetadata()) await store.writeCopy(copy);
    return opened;
  } catch (error) {
    if (!kept || !isSourceFailure(error)) throw error;
    return open(kept, error.message);
  }
}

function markedAsPartial(copy: Copy): Copy {
  const { limitedTo, problems } = copy.snapshot;
  const { from = '0', to } = limitedTo ?? {};
  const held = to === from ? `${from}.x` : `${from}.x to ${to ? `${to}.x` : 'the newest release'}`;
  const message = `Only the notes of ${held} were downloaded. Open it online to fetch the rest.`;
  return { ...copy, snapshot: { ...copy.snapshot, problems: [...problems, { message }] } };
}
