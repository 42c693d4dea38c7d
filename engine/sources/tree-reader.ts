/** Reads one tree's files into a snapshot. What cannot be read becomes one of the snapshot's `problems`. */

import type { Changelog } from '../../parsers/model.ts';
import { isSourceFailure } from '../failure.ts';
import { checkpoint, type Task } from '../task.ts';
import { mayHoldNotes } from './file-names.ts';
import type { LoadedDocuments } from './loaded-documents.ts';
import type { Snapshot, SourceDocument } from './snapshot.ts';
import { checkFileCount, pathIn, type Tree, type TreeEntry } from './tree.ts';

export interface TreeReader {
  tree: Tree;
  ref?: string;
  loaded: LoadedDocuments;
  snapshot: Snapshot;
  task: Task;
  /** `changelogs/config.yaml`, where the notes cannot be parsed without it. */
  config?: SourceDocument;
}

export interface ListedFile {
  path: string;
  id?: string;
}

const MAX_DEPTH = 5;

/** The files in `start`, and in the folders below it where notes are kept. A root that cannot be listed throws. */
export async function listFiles(reader: TreeReader, start: string = ''): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  const folders = [''];
  let count = 0;
  for (const folder of folders) {
    await checkpoint(reader.task);
    const entries = await listFolder(reader, pathIn(start, folder));
    checkFileCount((count += entries.length), reader.snapshot.name);
    for (const entry of entries) {
      const path = pathIn(folder, entry.name);
      if (!entry.folder) files.push({ path: pathIn(start, path), id: entry.id });
      else if (mayHoldNotes(path) && path.split('/').length <= MAX_DEPTH) folders.push(path);
    }
  }
  return files;
}

export async function listFolder(reader: TreeReader, folder: string): Promise<TreeEntry[]> {
  return folder ? ((await orProblem(reader, folder, () => reader.tree.list(folder))) ?? []) : reader.tree.list('');
}

export async function readDocument(
  reader: TreeReader,
  path: string,
  role: SourceDocument['role'],
): Promise<SourceDocument | undefined> {
  const { tree, ref, loaded, task } = reader;
  const file = fileName(ref, path);
  await checkpoint(task, { message: `Reading ${file}` });
  return orProblem(reader, path, async () => {
    const text = await tree.read(path);
    if (text === undefined) return undefined;
    loaded.checkRoom(text, file);
    return { file, path, ref, role, text };
  });
}

const READS_AT_ONCE = 16;

/** Reads a few at a time, as each is a request on a code host. They come in the order of `paths`. */
export async function* readDocuments(
  reader: TreeReader,
  paths: string[],
  role: SourceDocument['role'],
): AsyncGenerator<SourceDocument> {
  for (let start = 0; start < paths.length; start += READS_AT_ONCE) {
    const batch = paths.slice(start, start + READS_AT_ONCE).map((path) => readDocument(reader, path, role));
    yield* (await Promise.all(batch)).filter((document) => document !== undefined);
  }
}

export function keep({ snapshot, loaded }: TreeReader, document: SourceDocument, changelog?: Changelog): void {
  snapshot.documents.push(document);
  loaded.add(document, changelog);
}

async function orProblem<Result>(
  { snapshot, ref }: TreeReader,
  path: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    snapshot.problems.push({ message: error.message, file: fileName(ref, path) });
    return undefined;
  }
}

function fileName(ref: string | undefined, path: string): string {
  return ref === undefined ? path : `${ref}:${path}`;
}
