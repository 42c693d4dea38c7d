/** Work on many sources as one task, in which one that fails does not stop the others. */

import pMap from 'p-map';
import type { Added } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import { checkpoint, type Task } from '../task.ts';

/** One is parsed while others wait for the disk or the network. */
const SOURCES_AT_ONCE = 4;

export interface Outcomes<Result> {
  sources: Result[];
  skipped: Added['skipped'];
}

/** A failure is listed, or thrown where `throws` is set: by default, where there is only one to do. */
export async function forEach<Place extends { address: string }, Result>(
  places: readonly Place[],
  task: Task,
  work: (place: Place, task: Task) => Promise<Result>,
  throws: boolean = places.length === 1,
): Promise<Outcomes<Result>> {
  // The steps of each source would make the progress of the whole jump about.
  const inner = places.length > 1 ? { signal: task.signal } : task;
  let done = 0;
  const outcomes = await pMap(
    places,
    async (place): Promise<Outcomes<Result>> => {
      await checkpoint(task, { message: `Reading ${place.address}`, done, total: places.length });
      try {
        return { sources: [await work(place, inner)], skipped: [] };
      } catch (error) {
        if (throws || !isSourceFailure(error)) throw error;
        return { sources: [], skipped: [{ address: place.address, reason: error.message }] };
      } finally {
        done++;
      }
    },
    { concurrency: SOURCES_AT_ONCE },
  );
  return { sources: outcomes.flatMap(({ sources }) => sources), skipped: outcomes.flatMap(({ skipped }) => skipped) };
}

/** Finds what each SOURCE stands for. What was typed may hold a password, so a failure has its reason and no address. */
export function lookUp<Result>(
  typed: readonly string[],
  find: (source: string) => Promise<Result>,
  throws?: boolean,
): Promise<Outcomes<Result>> {
  const places = [...new Set(typed)].map((source) => ({ address: '', source }));
  return forEach(places, {}, ({ source }) => find(source), throws);
}
