/** Tells a page when what it shows has changed, whichever process changed it. */

import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { EngineEvent } from '../api.ts';
import { addedFolders } from '../library/added-folders.ts';
import type { Library } from '../library/library.ts';
import { projectsFolder } from '../library/recent-projects.ts';
import { allStores } from '../library/source-store.ts';
import { changedSince, stampOf } from '../stamp.ts';
import { storedNames } from '../library/stored-file.ts';
import { reviewsFolder } from '../review/marks.ts';
import { userPath } from '../settings.ts';

/** A look at a large library takes about 5 ms, for which calls have to wait. */
const INTERVAL_MS = 1000;
/** Large, busy, and no part of what is scanned. */
const UNWATCHED = /(?:^|[\\/])(?:\.git|node_modules|\.venv|venv|\.tox|__pycache__)(?:$|[\\/])/;

/**
 * The library is polled with the stamps that also decide when a source is read again, so the two cannot disagree.
 * A project has too many files for that.
 */
export async function watch(
  project: string | undefined,
  library: Library,
  emit: (event: EngineEvent) => void,
  signal?: AbortSignal,
): Promise<never> {
  const { settings } = library;
  let projectChanges = 0;
  const watcher = project ? await watchFolder(userPath(project, settings), () => projectChanges++) : undefined;
  const outside = project ? await pollOutside(userPath(project, settings)) : undefined;
  const stateNow = (): Map<EngineEvent['type'], string> =>
    new Map([
      ['library', libraryStamp(settings.home)],
      ['marks', marksStamp(settings.home)],
      ['project', String(projectChanges)],
    ]);
  const watched = library.watched();
  try {
    let state = stateNow();
    emit({ type: 'ready' });
    for (;;) {
      await setTimeout(INTERVAL_MS, undefined, { signal });
      if (outside?.hasChanged()) projectChanges++;
      const before = state;
      state = stateNow();
      if (state.get('library') !== before.get('library')) watched.changed();
      for (const [type, stamp] of state) if (stamp !== before.get(type)) emit({ type });
    }
  } finally {
    watched.end();
    await watcher?.close();
  }
}

function libraryStamp(home: string): string {
  const paths = allStores(home).flatMap((store) => [store.folder, ...(store.readMetadata()?.watched ?? [])]);
  return stampOf([projectsFolder(home), ...paths, ...addedFolders(home).flatMap(({ watched }) => watched)]);
}

function marksStamp(home: string): string {
  const folder = reviewsFolder(home);
  return stampOf(storedNames(folder).map((name) => path.join(folder, name)));
}

/** The few files outside a project's folder that its last scan consulted. A scan changes which they are. */
async function pollOutside(root: string): Promise<{ hasChanged(): boolean }> {
  const { watchedPaths } = await import('../project/scan-project.ts');
  const stampsNow = (): Map<string, string> => new Map(watchedPaths(root).map((file) => [file, stampOf([file])]));
  let last = { time: Date.now(), stamps: stampsNow() };
  return {
    hasChanged() {
      const { time, stamps } = last;
      last = { time: Date.now(), stamps: stampsNow() };
      return [...last.stamps].some(([file, stamp]) =>
        stamps.has(file) ? stamps.get(file) !== stamp : changedSince(file, time),
      );
    },
  };
}

async function watchFolder(folder: string, onChange: () => void): Promise<{ close(): Promise<void> }> {
  const chokidar = await import('chokidar');
  const watcher = chokidar.watch(folder, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file) => UNWATCHED.test(path.relative(folder, file)),
  });
  // A file that cannot be watched is still scanned at the next change, or on a refresh.
  watcher.on('all', onChange).on('error', () => {});
  await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return watcher;
}
