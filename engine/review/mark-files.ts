/**
 * The marks of one source, or of one dependency in one project, as a folder of files.
 *
 * Each write makes a new file, and a file is removed only once a newer one for the same entry is on disk. So writers
 * need no lock, and a reader has to open only the files whose names it has not seen.
 */

import path from 'node:path';
import pMap from 'p-map';
import * as v from 'valibot';
import { readStored, removeStored, storedName, storedNames, writeStored } from '../library/stored-file.ts';
import { checkpoint, type Task } from '../task.ts';

export const markFields = {
  status: v.nullable(v.picklist(['done', 'action', 'irrelevant'])),
  note: v.string(),
  updatedAt: v.pipe(
    v.string(),
    v.check((text) => !Number.isNaN(Date.parse(text)), 'Invalid date'),
  ),
};

export const targetFields = {
  source: v.string(),
  project: v.optional(v.string()),
  id: v.string(),
  version: v.string(),
  group: v.optional(v.string()),
  text: v.string(),
};

const storedMark = v.object({ ...targetFields, ...markFields });

/** A mark, with the entry as it was when marked. A cleared mark is stored too, so that an older one cannot return. */
export type StoredMark = v.InferOutput<typeof storedMark>;

interface MarkFolder {
  /** The newest mark of each entry. It is the same array for as long as nothing changes. */
  marks: readonly StoredMark[];
  byId: ReadonlyMap<string, StoredMark>;
  byFileName: ReadonlyMap<string, StoredMark>;
}

const WRITES_AT_ONCE = 16;

const lastRead = new Map<string, MarkFolder>();

export function isCleared({ status, note }: StoredMark): boolean {
  return status === null && note === '';
}

export function isNewer(mark: StoredMark, than: StoredMark | undefined): boolean {
  return !than || Date.parse(mark.updatedAt) > Date.parse(than.updatedAt);
}

export function readMarkFolder(home: string, folder: string): MarkFolder {
  const names = fileNames(folder);
  const known = lastRead.get(folder);
  if (known?.byFileName.size === names.length && names.every((name) => known.byFileName.has(name))) return known;

  const byFileName = new Map<string, StoredMark>();
  const byId = new Map<string, StoredMark>();
  for (const name of names) {
    const mark = known?.byFileName.get(name) ?? readStored(home, path.join(folder, name), storedMark);
    if (!mark) continue;
    byFileName.set(name, mark);
    if (isNewer(mark, byId.get(mark.id))) byId.set(mark.id, mark);
  }
  const read = { marks: [...byId.values()], byId, byFileName };
  lastRead.set(folder, read);
  // A file that has gone since the listing was replaced by one that the listing may lack.
  const changed = byFileName.size < names.length && fileNames(folder).join() !== names.join();
  return changed ? readMarkFolder(home, folder) : read;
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
  const { byId, byFileName } = readMarkFolder(home, folder);
  const replaced = [...byFileName].filter(([, mark]) => byId.get(mark.id) !== mark);
  await saveEach(replaced, task, ([name]) => removeStored(path.join(folder, name)));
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
