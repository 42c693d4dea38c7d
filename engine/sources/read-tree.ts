/** Finds the notes in a tree: changelogs, guides and unreleased fragments. */

import type { Changelog } from '../../parsers/model.ts';
import { isSourceFailure } from '../failure.ts';
import { checkpoint, type Task } from '../task.ts';
import { parseChangelogConfig, parseChangelogIndex, type ChangelogIndex } from './changelog-index.ts';
import { mayHoldNotes, notesFile, type NotesFile } from './file-names.ts';
import { createHoldings, type Holdings } from './holdings.ts';
import { readManifest } from './manifest.ts';
import { emptySnapshot } from './new-snapshot.ts';
import { parseDocument } from './parse-document.ts';
import type { Snapshot, SourceDocument } from './snapshot.ts';
import { checkFileCount, pathIn, type Tree } from './tree.ts';

export interface TreeOptions {
  /** The source's name, unless the tree has a manifest. */
  name: string;
  /** The branch, tag or version, for a tree that is not the source's own. What is unreleased in it is left out. */
  ref?: string;
  /** Share one among the trees of a source, newest first, and each gives only what the others lack. */
  holdings?: Holdings;
  /** False saves a read for each unreleased fragment. */
  fragments?: boolean;
}

interface Candidate extends NotesFile {
  path: string;
  id?: string;
}

interface Reading {
  tree: Tree;
  ref?: string;
  holdings: Holdings;
  snapshot: Snapshot;
  task: Task;
  config?: SourceDocument;
}

const MAX_DEPTH = 5;
const INDEX = /^changelogs\/changelog\.ya?ml$/i;
const CONFIG = /^changelogs\/config\.ya?ml$/i;
const FRAGMENT = /^[^.].*\.ya?ml$/i;

/** A file that cannot be read is one of the snapshot's `problems`. A root that cannot be listed throws. */
export async function readTree(tree: Tree, options: TreeOptions, task: Task = {}): Promise<Snapshot> {
  const { name, ref, holdings = createHoldings(), fragments = ref === undefined } = options;
  const snapshot = emptySnapshot(name);
  const reading: Reading = { tree, ref, holdings, snapshot, task };

  const files = await listFiles(reading);
  const candidates = files
    .flatMap((file) => {
      const notes = notesFile(file.path);
      return notes && (!file.id || holdings.isNewId(file.id)) ? [{ ...file, ...notes }] : [];
    })
    .sort((a, b) => a.rank - b.rank || a.path.length - b.path.length || (a.path < b.path ? -1 : 1));

  if (ref !== undefined && candidates.length === 0) return snapshot;

  const configPath = files.find(({ path }) => CONFIG.test(path))?.path;
  const config = configPath === undefined ? undefined : await readDocument(reading, configPath, 'config');
  const { fragmentsFolder, hasSections } = parseChangelogConfig(config?.text ?? '');
  if (hasSections) reading.config = config;

  const index = await readChangelogs(reading, candidates);
  await readGuides(reading, candidates);
  if (fragments && (index || config)) await readFragments(reading, `changelogs/${fragmentsFolder}`, index);
  if (reading.config && snapshot.documents.length > 0) keep(reading, reading.config);

  const manifest = await readManifest(tree, (file) => files.some(({ path }) => path === file));
  if (manifest?.published && manifest.version) snapshot.releases.push({ version: manifest.version, date: null });
  return { ...snapshot, name: manifest?.name ?? name, upstream: manifest?.upstream };
}

/** The files at the root and in folders where notes are kept. */
async function listFiles(reading: Reading): Promise<{ path: string; id?: string }[]> {
  const { tree, snapshot, task } = reading;
  const files = [];
  const folders = [''];
  let count = 0;
  for (const folder of folders) {
    await checkpoint(task);
    const entries = folder ? await attempt(reading, folder, () => tree.list(folder)) : await tree.list(folder);
    checkFileCount((count += entries?.length ?? 0), snapshot.name);
    for (const entry of entries ?? []) {
      const path = pathIn(folder, entry.name);
      if (!entry.folder) files.push({ path, id: entry.id });
      else if (mayHoldNotes(entry.name) && path.split('/').length <= MAX_DEPTH) folders.push(path);
    }
  }
  return files;
}

/** Keeps each changelog that has a version which those before it lack. */
async function readChangelogs(reading: Reading, candidates: Candidate[]): Promise<ChangelogIndex | undefined> {
  const { holdings, snapshot, ref } = reading;
  const indexPath = candidates.find(({ path }) => INDEX.test(path))?.path;
  const indexDocument = indexPath === undefined ? undefined : await readDocument(reading, indexPath, 'changelog');
  const index = indexDocument && parseChangelogIndex(indexDocument.text);
  snapshot.releases = [...(index?.releases ?? [])];
  const coversIndex = (): boolean => index?.releases.every(({ version }) => holdings.covers(version)) ?? false;

  const keptStems = new Set<string>();
  let firstWithoutVersions: SourceDocument | undefined;
  for (const { role, path, stem, doubtful, version } of candidates) {
    if (role !== 'changelog' || path === indexPath || (doubtful && keptStems.size > 0)) continue;
    if (version ? holdings.hasNotes(version) : keptStems.has(stem) && coversIndex()) continue;
    const document = await readChangelog(reading, path, version);
    if (!document) continue;
    const changelog = parseDocument(document, reading.config);
    if (addsVersions(reading, changelog, keptStems.has(stem))) {
      keep(reading, document, changelog);
      keptStems.add(stem);
    } else if (changelog.versions.length === 0) firstWithoutVersions ??= document;
  }

  // An ancestor with no releases after it matters to the unreleased notes alone.
  const saysAncestor = index?.ancestor && !holdings.hasAncestor(index.ancestor) && (!ref || index.releases.length > 0);
  const isBrokenBeside = !index && keptStems.size > 0;
  if (indexDocument && !isBrokenBeside && (saysAncestor || !coversIndex())) {
    keep(reading, indexDocument, parseDocument(indexDocument, reading.config));
  }
  // Its warnings tell the user why nothing was found.
  if (!ref && snapshot.documents.length === 0 && firstWithoutVersions) keep(reading, firstWithoutVersions);
  return index;
}

/** A file that is named for a release, and has no heading of it, is the notes of that release as a whole. */
async function readChangelog(reading: Reading, path: string, version?: string): Promise<SourceDocument | undefined> {
  const document = await readDocument(reading, path, 'changelog');
  if (!document || reading.holdings.hasText(document.text)) return undefined;
  const isOneRelease = version !== undefined && parseDocument(document, reading.config).versions.length === 0;
  return isOneRelease ? { ...document, role: 'release', version } : document;
}

function addsVersions({ holdings, ref }: Reading, { versions }: Changelog, isTwin: boolean): boolean {
  return versions.some(({ version, unreleased }) => (unreleased ? !ref && !isTwin : !holdings.hasNotes(version)));
}

async function readGuides(reading: Reading, candidates: Candidate[]): Promise<void> {
  for (const { role, path } of candidates) {
    if (role !== 'guide' || reading.holdings.hasGuide(path)) continue;
    const document = await readDocument(reading, path, 'guide');
    const changelog = document && parseDocument(document, undefined);
    if (document && changelog?.versions.length) keep(reading, document, changelog);
  }
}

async function readFragments(reading: Reading, folder: string, index: ChangelogIndex | undefined): Promise<void> {
  const entries = (await attempt(reading, folder, () => reading.tree.list(folder))) ?? [];
  checkFileCount(entries.length, folder);
  const names = entries.filter((entry) => !entry.folder).map(({ name }) => name);
  for (const name of names.filter((each) => FRAGMENT.test(each) && !index?.released.has(each)).sort()) {
    const document = await readDocument(reading, pathIn(folder, name), 'fragment');
    if (document) keep(reading, document);
  }
}

async function readDocument(
  reading: Reading,
  path: string,
  role: SourceDocument['role'],
): Promise<SourceDocument | undefined> {
  const { tree, ref, holdings, task } = reading;
  const file = fileName(ref, path);
  await checkpoint(task, { message: `Reading ${file}` });
  return attempt(reading, path, async () => {
    const text = await tree.read(path);
    if (text === undefined) return undefined;
    holdings.checkRoom(text, file);
    return { file, path, ref, role, text };
  });
}

function keep({ snapshot, holdings }: Reading, document: SourceDocument, changelog?: Changelog): void {
  snapshot.documents.push(document);
  holdings.add(document, changelog);
}

async function attempt<Result>(
  { snapshot, ref }: Reading,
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
