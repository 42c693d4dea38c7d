/** Where a dependency's notes come from: the user's choice, the library, a copy on this disk, or the network. */

import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Dependency } from '../../parsers/project/model.ts';
import type { Discovered, SourceSummary } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { joinHistory } from '../history/join.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { mergeSnapshots } from '../sources/merge-snapshots.ts';
import type { Snapshot } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import type { DependencyType } from './ecosystem.ts';

export interface Notes {
  history: History;
  /** Those that `history` is made of, the fullest first. */
  sources: OpenSource[];
  /** They are only those of installed copies, which cannot know what has come out since. */
  installedOnly: boolean;
  /** Why other places gave nothing, as sentences. */
  failures: string[];
}

export interface NotesContext {
  root: string;
  library: Library;
  listed: SourceSummary[];
  task: Task;
}

interface Candidate {
  source: string;
  installed?: boolean;
  untrusted?: boolean;
}

/** Whether these notes are all that is needed. */
type Suffices = (notes: Notes) => boolean;

export async function chosenNotes(source: string, name: string, { library, task }: NotesContext): Promise<Notes> {
  const { sources } = await library.openAll(source, task);
  const one = sources.length === 1 ? sources[0] : sources.find((each) => each.name === name);
  if (!one) throw new RelnotesError('not-found', `${source} holds several packages, and ${name} is not among them.`);
  return { history: one.history, sources: [one], installedOnly: false, failures: [] };
}

/** Tries each place in turn, and joins what they have until that suffices. With nothing, says why. */
export async function findNotes(
  dependency: Dependency,
  type: DependencyType,
  copies: Discovered[],
  suffices: Suffices,
  context: NotesContext,
): Promise<Notes | string> {
  const { library, task } = context;
  const failures: string[] = [];
  let notes: Notes | undefined;
  for (const { source, installed = false, untrusted } of candidatesFor(dependency, type, copies, context)) {
    let opened: OpenSource;
    try {
      opened = await library.open(source, { ...task, untrusted });
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failures.push(error.message);
      continue;
    }
    if (notes?.sources.some(({ origin }) => origin.address === opened.origin.address)) continue;
    const alone = { history: opened.history, sources: [opened], installedOnly: installed, failures };
    notes = !notes || suffices(alone) ? alone : await joinNotes(alone, notes, task);
    if (suffices(notes)) break;
  }
  return notes ?? ['No notes were found.', ...failures.slice(-1)].join(' ');
}

function candidatesFor(
  { name, address, scopes }: Dependency,
  type: DependencyType,
  copies: Discovered[],
  { root, listed }: NotesContext,
): Candidate[] {
  const onDisk = copies.filter((copy) => copy.name === name).map((copy) => copy.address);
  const vendored = scopes.flatMap(({ installed }) =>
    installed?.folder === undefined ? [] : [path.join(root, installed.folder)],
  );
  const folders = new Set([...vendored, ...onDisk]);
  const names = [name.toLowerCase(), ...(type.otherNames?.(name) ?? [])];
  const inLibrary = listed.filter(
    (source) => names.includes(source.name.toLowerCase()) || source.origin.address === address,
  );
  return [
    ...inLibrary.map(({ id, origin }) => ({ source: id, installed: folders.has(origin.address) })),
    ...Array.from(folders, (source) => ({ source, installed: true })),
    ...(address === undefined ? [] : [{ source: address, untrusted: !type.isTrusted?.(address) }]),
  ];
}

async function joinNotes(fuller: Notes, other: Notes, task: Task): Promise<Notes> {
  return {
    ...fuller,
    history: await joinHistory(mergeSnapshots(snapshotOf(fuller.history), snapshotOf(other.history)), task),
    sources: [...fuller.sources, ...other.sources],
    installedOnly: fuller.installedOnly && other.installedOnly,
  };
}

function snapshotOf({ name, documents, releases, upstream, partial }: History): Snapshot {
  return {
    name,
    documents: [...documents.values()],
    releases,
    inventories: [],
    upstream,
    problems: partial ?? [],
  };
}
