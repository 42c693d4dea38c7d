/** Finds the notes in a tree: changelogs, guides and unreleased fragments. docs/finding-notes.md gives the rules. */

import type { Task } from '../task.ts';
import {
  parseChangelogConfig,
  parseChangelogIndex,
  type ChangelogConfig,
  type ChangelogIndex,
} from './changelog-index.ts';
import { DEPS_FILE, readRequiresAnsible, requirementsInDeps } from './declared-requirements.ts';
import { createLoadedDocuments, type LoadedDocuments } from './loaded-documents.ts';
import { readManifest } from './manifest.ts';
import { readMovedNotes } from './moved-notes.ts';
import { debianPackage, emptySnapshot } from './new-snapshot.ts';
import { parseDocument } from './parse-document.ts';
import { candidatesAmong, readChangelogs, type Candidate } from './read-changelogs.ts';
import type { DeclaredRequirement, Snapshot } from './snapshot.ts';
import { keep, listFiles, listFolder, readDocument, readDocuments, type TreeReader } from './tree-reader.ts';
import { checkFileCount, pathIn, type Tree } from './tree.ts';

export interface TreeOptions {
  /** The source's name, unless the tree has a manifest. */
  name: string;
  /** The branch, tag or version, for a tree that is not the source's own. What is unreleased in it is left out. */
  ref?: string;
  /** Share one among the trees of a source, newest first, and each gives only what the others lack. */
  loaded?: LoadedDocuments;
  /** False saves a read for each unreleased fragment. `readUnreleased` reads them later. */
  fragments?: boolean;
}

const INDEX = /^changelogs\/changelog\.ya?ml$/i;
const CONFIG = /^changelogs\/config\.ya?ml$/i;
const FRAGMENT = /^[^.].*\.ya?ml$/i;

/** A file that cannot be read is one of the snapshot's `problems`. A root that cannot be listed throws. */
export async function readTree(tree: Tree, options: TreeOptions, task: Task = {}): Promise<Snapshot> {
  const { name, ref, fragments = ref === undefined } = options;
  const reader = newReader(tree, options, task);
  const { snapshot, loaded } = reader;

  const files = await listFiles(reader);
  const paths = files.map(({ path }) => path);
  const candidates = candidatesAmong(files, name);
  if (ref !== undefined && candidates.every(({ id }) => id && loaded.hasId(id))) return snapshot;

  const config = await readConfig(reader, paths);
  const index = await readNotes(reader, candidates, config?.hasRenderings ?? false);
  await readGuides(reader, candidates);
  if (fragments && (index || config)) await readFragments(reader, config?.fragmentsFolder, index);
  if (reader.config && snapshot.documents.length > 0) keep(reader, reader.config);

  const manifest = await readManifest(tree, (file) => paths.includes(file));
  const requirements = ref === undefined ? await readDeps(reader, paths) : [];
  if (manifest?.published && manifest.version) {
    snapshot.releases.push({ version: manifest.version, date: null });
    requirements.push(...(await readRequiresAnsible(tree, manifest.version)));
  }
  return {
    ...snapshot,
    ...(requirements.length > 0 && { requirements }),
    name: manifest?.name ?? debianPackage(snapshot.documents) ?? name,
    upstream: manifest?.upstream,
  };
}

/** A snapshot of a collection's unreleased fragments alone, with the config that names their sections. */
export async function readUnreleased(tree: Tree, options: TreeOptions, task: Task = {}): Promise<Snapshot> {
  const reader = newReader(tree, options, task);
  const paths = (await listFolder(reader, 'changelogs')).map(({ name }) => `changelogs/${name}`);
  const config = await readConfig(reader, paths);
  const indexPath = paths.find((path) => INDEX.test(path));
  const index = indexPath && parseChangelogIndex((await readDocument(reader, indexPath, 'changelog'))?.text ?? '');
  if (index || config) await readFragments(reader, config?.fragmentsFolder, index || undefined);
  if (reader.config && reader.snapshot.documents.length > 0) keep(reader, reader.config);
  return reader.snapshot;
}

function newReader(tree: Tree, options: TreeOptions, task: Task): TreeReader {
  const { name, ref, loaded = createLoadedDocuments() } = options;
  return { tree, ref, loaded, snapshot: emptySnapshot(name), task };
}

async function readConfig(reader: TreeReader, paths: string[]): Promise<ChangelogConfig | undefined> {
  const path = paths.find((each) => CONFIG.test(each));
  const document = path === undefined ? undefined : await readDocument(reader, path, 'config');
  const config = document && parseChangelogConfig(document.text);
  if (config?.hasSections) reader.config = document;
  return config;
}

/** Reads the changelogs, and last a collection's `changelog.yaml` for what its renderings lack. */
async function readNotes(
  reader: TreeReader,
  candidates: Candidate[],
  hasRenderings: boolean,
): Promise<ChangelogIndex | undefined> {
  const { loaded, snapshot, ref } = reader;
  const indexFile = candidates.find(({ path }) => INDEX.test(path));
  const isUnread = indexFile && (!indexFile.id || loaded.isNewId(indexFile.id));
  const indexDocument = isUnread ? await readDocument(reader, indexFile.path, 'changelog') : undefined;
  const index = indexDocument && parseChangelogIndex(indexDocument.text);
  snapshot.releases = [...(index?.releases ?? [])];
  const coversIndex = (): boolean => index?.releases.every(({ version }) => loaded.covers(version)) ?? false;

  // Beside a generated file, one of the same name may be written by hand, and be the only one that is kept up.
  const skipsRenderings = (): boolean => (hasRenderings || ref !== undefined) && coversIndex();
  const others = candidates.filter((candidate) => candidate !== indexFile);
  const read = await readChangelogs(reader, others, skipsRenderings);
  if (!indexFile) await readMovedNotes(reader, read, candidates);

  // An ancestor with no releases after it matters to the unreleased notes alone.
  const saysAncestor = index?.ancestor && !loaded.hasAncestor(index.ancestor) && (!ref || index.releases.length > 0);
  const isBrokenBeside = !index && read.hasVersions;
  if (indexDocument && !isBrokenBeside && (saysAncestor || !coversIndex())) {
    keep(reader, indexDocument, parseDocument(indexDocument, reader.config));
  }
  // Its warnings tell the user why nothing was found.
  if (!ref && snapshot.documents.length === 0 && read.documents[0]) keep(reader, read.documents[0]);
  return index;
}

async function readGuides(reader: TreeReader, candidates: Candidate[]): Promise<void> {
  const { loaded } = reader;
  for (const { role, path, id } of candidates) {
    if (role !== 'guide' || (id && !loaded.isNewId(id)) || loaded.hasGuide(path)) continue;
    const document = await readDocument(reader, path, 'guide');
    const changelog = document && parseDocument(document, undefined);
    if (document && changelog?.versions.length) keep(reader, document, changelog);
  }
}

async function readFragments(reader: TreeReader, name = 'fragments', index?: ChangelogIndex): Promise<void> {
  const folder = `changelogs/${name}`;
  const entries = await listFolder(reader, folder);
  checkFileCount(entries.length, folder);
  const paths = entries
    .filter((entry) => !entry.folder && FRAGMENT.test(entry.name) && !index?.released.has(entry.name))
    .map((entry) => pathIn(folder, entry.name));
  for await (const document of readDocuments(reader, paths.sort(), 'fragment')) keep(reader, document);
}

/** A `.deps` file that cannot be read hides no change, so it does not make the source partial. */
async function readDeps(reader: TreeReader, paths: string[]): Promise<DeclaredRequirement[]> {
  const aside = { ...reader, snapshot: emptySnapshot(reader.snapshot.name) };
  const files = paths.filter((path) => DEPS_FILE.test(path));
  const requirements: DeclaredRequirement[] = [];
  for await (const { text } of readDocuments(aside, files, 'config')) requirements.push(...requirementsInDeps(text));
  return requirements;
}
