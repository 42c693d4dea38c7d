/** Where a dependency's notes come from: the user's choice, the library, a copy on this disk, or the network. */

import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Dependency } from '../../parsers/project/model.ts';
import { rememberingLast } from '../../parsers/remember.ts';
import { newestFirst } from '../../parsers/version-order.ts';
import type { Discovered, SourceSummary } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { History } from '../history/history.ts';
import { joinHistory } from '../history/join.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { checkSamePackage } from '../library/same-package.ts';
import { mergeSnapshots } from '../sources/merge-snapshots.ts';
import type { Snapshot } from '../sources/snapshot.ts';
import type { Task } from '../task.ts';
import type { DependencyType } from './ecosystem.ts';

export interface Notes {
  history: History;
  /** Those that `history` is made of, the fullest first. */
  sources: OpenSource[];
  /** With those that may only hold some version's files. */
  opened: OpenSource[];
  /** They are only those of installed copies, which cannot know what has come out since. */
  installedOnly: boolean;
  /** Why other places gave nothing, as sentences. */
  failures: string[];
}

export interface NotesContext {
  root: string;
  library: Library;
  listed: SourceSummary[];
  /** The packages that are installed on this disk. */
  copies: Discovered[];
  task: Task;
}

interface Candidate {
  source: string;
  installed?: boolean;
  untrusted?: boolean;
}

interface Wanted {
  dependency: Dependency;
  type: DependencyType;
  range: { from?: string; to?: string };
  /** Whether these notes are all that is needed. */
  suffices(notes: Notes): boolean;
}

/** Throws where one cannot be read, or says that it is another package's. */
export async function chosenNotes(
  typed: string[],
  { dependency: { name }, range }: Wanted,
  context: NotesContext,
): Promise<Notes> {
  const { library, task } = context;
  const all: Notes[] = [];
  for (const each of typed) {
    const { sources } = await library.openAll(each, { ...task, range, withoutNotes: true });
    const source = sources.length === 1 ? sources[0] : sources.find(({ history }) => history.name === name);
    if (!source) throw new RelnotesError('not-found', `${each} holds several packages, and ${name} is not among them.`);
    // With no release either, it has nothing to offer. Opening it for its notes says why.
    if (source.history.releases.length + source.history.versions.length === 0) await library.open(each, task);
    checkSamePackage(name, source);
    all.push({ history: source.history, sources: [source], opened: [source], installedOnly: false, failures: [] });
  }
  const newest = ({ history }: Notes): string => history.releases[0]?.version ?? '0';
  return newestFirst(all, newest)
    .map((each) => Promise.resolve(each))
    .reduce(async (joined, each) => joinNotes(await joined, await each, task));
}

/** Tries each place in turn, and joins what they have until that suffices. With nothing, says why. */
export async function findNotes(wanted: Wanted, context: NotesContext): Promise<Notes | string> {
  const { dependency, range, suffices } = wanted;
  const { library, task } = context;
  const failures: string[] = [];
  const opened: OpenSource[] = [];
  let notes: Notes | undefined;
  for (const { source, installed = false, untrusted } of candidatesFor(wanted, context)) {
    let found: OpenSource;
    try {
      found = await library.open(source, { ...task, range, untrusted, withoutNotes: true });
      checkSamePackage(dependency.name, found);
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failures.push(error.message);
      continue;
    }
    if (opened.some(({ origin }) => origin.address === found.origin.address)) continue;
    opened.push(found);
    if (found.history.releases.length + found.history.versions.length === 0) continue;
    const alone = { history: found.history, sources: [found], opened, installedOnly: installed, failures };
    notes = !notes || suffices(alone) ? alone : await joinNotes(alone, notes, task);
    if (suffices(notes)) break;
  }
  return notes ?? ['No release notes were found.', ...failures.slice(-1)].join(' ');
}

function candidatesFor(
  { dependency: { name, address, scopes }, type }: Wanted,
  { root, listed, copies }: NotesContext,
): Candidate[] {
  const onDisk = copies.filter((copy) => copy.name === name).map((copy) => copy.address);
  const vendored = scopes.flatMap(({ installed }) =>
    installed?.folder === undefined ? [] : [path.join(root, installed.folder)],
  );
  const folders = new Set([...vendored, ...onDisk]);
  const names = [name.toLowerCase(), ...(type.otherNames?.(name) ?? [])];
  const inLibrary = listed.filter(
    (source) => names.includes((source.packageName ?? source.name).toLowerCase()) || source.origin.address === address,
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
    history: await joinedHistory(fuller.history, other.history, task),
    sources: [...fuller.sources, ...other.sources],
    // A copy of one version is surer to be that version's files than a repository that has gone on.
    opened: [...new Set([...other.opened, ...fuller.opened])],
    installedOnly: fuller.installedOnly && other.installedOnly,
  };
}

/** The same two give the same history at each save, and so what is kept by history serves again. */
const joinOf = rememberingLast((_fuller: History, _other: History): { history?: History } => ({}));

async function joinedHistory(fuller: History, other: History, task: Task): Promise<History> {
  const join = joinOf(fuller, other);
  return (join.history ??= await joinHistory(mergeSnapshots(snapshotOf(fuller), snapshotOf(other)), task));
}

function snapshotOf({ name, documents, releases, upstream, partial, requirements, limitedTo }: History): Snapshot {
  return {
    name,
    documents: [...documents.values()],
    releases,
    inventories: [],
    upstream,
    requirements,
    limitedTo,
    problems: partial ?? [],
  };
}
