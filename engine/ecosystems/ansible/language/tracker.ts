/** Follows what a result has read of the whole project, so that it can be kept while that stays the same. */

import { cached, isSameList } from '../../../../parsers/remember.ts';

interface Read {
  kind: string;
  key: unknown;
  list: readonly unknown[];
}

/** The lists that were read, and the traces of the other results that were used. One that is `unknown` never holds. */
export type Trace = 'unknown' | (Read | Trace)[];

export interface Traced<Result> {
  result: Result;
  trace: Trace;
}

/** For one state of a project. */
export interface Tracker {
  /** Gives the function through which work must read lists of this kind. */
  lists<Key, Item>(kind: string, listOf: (key: Key) => readonly Item[]): (key: Key) => readonly Item[];
  run<Result>(work: () => Result): Traced<Result>;
  /** Gives the result to the work that is running. */
  use<Result>(traced: Traced<Result>): Result;
  /** Whether all that was read in an earlier state is the same now. */
  holds(trace: Trace): boolean;
}

export function createTracker(): Tracker {
  const readers = new Map<string, (key: never) => Read>();
  const checked = new Map<Read | Trace, boolean>();
  let running: (Read | Trace)[] = [];

  function holds(part: Read | Trace): boolean {
    return cached(checked, part, () => {
      if (part === 'unknown') return false;
      if (Array.isArray(part)) return part.every(holds);
      const now = readers.get(part.kind)?.(part.key as never);
      return now !== undefined && isSameList(now.list, part.list);
    });
  }

  return {
    holds,
    lists<Key, Item>(kind: string, listOf: (key: Key) => readonly Item[]) {
      const reads = new Map<Key, Read & { list: readonly Item[] }>();
      const read = (key: Key): Read & { list: readonly Item[] } =>
        cached(reads, key, () => ({ kind, key, list: listOf(key) }));
      readers.set(kind, read);
      return (key: Key) => {
        running.push(read(key));
        return read(key).list;
      };
    },
    run(work) {
      const outer = running;
      const trace: Trace = (running = []);
      const result = work();
      running = outer;
      return { result, trace };
    },
    use({ result, trace }) {
      if (trace.length > 0) running.push(trace);
      return result;
    },
  };
}
