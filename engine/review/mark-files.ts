/**
 * A folder of marks, one file each.
 *
 * Each write makes a new file, and a file is removed only once newer ones for the same entry are on disk. So writers
 * need no lock, and a reader has to open only the files whose names it has not seen.
 */

import path from 'node:path';
import pMap from 'p-map';
import { groupBy } from '../../parsers/grouping.ts';
import { readStored, removeStored, storedName, storedNames, writeStored } from '../library/stored-file.ts';
import { checkpoint, type Task } from '../task.ts';
import { latestFields, markKey, merged, storedMark, type StoredMark } from './stored-mark.ts';

/** By `markKey`. */
export type Marks = ReadonlyMap<string, StoredMark>;

interface MarkFolder {
  marks: Marks;
  byFileName: ReadonlyMap<string, StoredMark>;
}

const WRITES_AT_ONCE = 16;

const lastRead = new Map<string, MarkFolder>();

/** The same map for as long as nothing changes. */
export function readMarkFolder(home: string, folder: string): Marks {
  return readFiles(home, folder).marks;
}

/** Each mark once, with its newest status and its newest note. */
export function mergeMarks(marks: Iterable<StoredMark>): Marks {
  return new Map([...byKey(marks)].map(([key, states]) => [key, merged(states)]));
}

/** Once this resolves, the marks are on disk. Where the folder has a newer mark for an entry, that one stays in force. */
export async function writeMarkFolder(
  home: string,
  folder: string,
  marks: readonly StoredMark[],
  task: Task = {},
): Promise<void> {
  await saveEach(marks, task, (mark) =>
    writeStored(path.join(folder, `${storedName(JSON.stringify(mark))}.json`), mark),
  );
  const { byFileName } = readFiles(home, folder);
  const inForce = new Set([...byKey(byFileName.values()).values()].flatMap(latestFields));
  const replaced = [...byFileName].filter(([, mark]) => !inForce.has(mark));
  await saveEach(replaced, task, ([name]) => removeStored(path.join(folder, name)));
}

function byKey(marks: Iterable<StoredMark>): ReadonlyMap<string, StoredMark[]> {
  return groupBy([...marks], (mark) => [markKey(mark)]);
}

function readFiles(home: string, folder: string): MarkFolder {
  const names = fileNames(folder);
  const known = lastRead.get(folder);
  if (known?.byFileName.size === names.length && names.every((name) => known.byFileName.has(name))) return known;

  const byFileName = new Map<string, StoredMark>();
  for (const name of names) {
    const mark = known?.byFileName.get(name) ?? readStored(home, path.join(folder, name), storedMark);
    if (mark) byFileName.set(name, mark);
  }
  const read = { marks: mergeMarks(byFileName.values()), byFileName };
  lastRead.set(folder, read);
  // A file that has gone since the listing was replaced by one that the listing may lack.
  const changed = byFileName.size < names.length && fileNames(folder).join() !== names.join();
  return changed ? readFiles(home, folder) : read;
}

/** Sorted, so that every process settles a tie between two marks the same way. */
function fileNames(folder: string): string[] {
  return storedNames(folder)
    .filter((name) => name.endsWith('.json'))
    .sort();
}

async function saveEach<Job>(jobs: readonly Job[], task: Task, work: (job: Job) => Promise<void>): Promise<void> {
  const save = async (job: Job, done: number): Promise<void> => {
    if (done >= WRITES_AT_ONCE) await checkpoint(task, { message: 'Saving marks', done, total: jobs.length });
    await work(job);
  };
  await pMap(jobs, save, { concurrency: WRITES_AT_ONCE });
}
