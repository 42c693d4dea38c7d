/** Notes that are not where notes usually are: where a root changelog points, or in the package's own folder. */

import { posix } from 'node:path';
import { hasFileExtension, isFixtureFolder, notesFile, stemOf } from './file-names.ts';
import { parseDocument } from './parse-document.ts';
import { candidatesAmong, readChangelogs, type Candidate, type ChangelogsRead } from './read-changelogs.ts';
import type { SourceDocument } from './snapshot.ts';
import { listFiles, listFolder, type TreeReader } from './tree-reader.ts';
import { pathIn } from './tree.ts';

const OPENING_LENGTH = 2000;
const MOST_LINKS = 20;
const SAYS_MOVED = /\b(?:moved|no longer (?:updated|maintained|kept)|now (?:lives?|kept|in|at))\b/i;
const PATH_OR_URL = /[\w.:~%@+/-]*\w[./]\w[\w.~%@+/-]*|\w[\w.-]*\//g;
const HOSTED_FILE = /^https?:\/\/.+?\/(?:blob|tree|raw|src\/branch)\/[^/]+\/(.+)$/;

/** The folders in which a repository keeps its packages. */
export const PACKAGE_PARENTS: readonly string[] = ['', 'packages', 'crates', 'charts', 'chart', 'helm', 'src', 'lib'];

/** Reads on from the usual places, if those had no notes or say that the notes have moved. */
export async function readMovedNotes(reader: TreeReader, usual: ChangelogsRead, tried: Candidate[]): Promise<void> {
  const { name } = reader.snapshot;
  const pointer = usual.documents.find((document) => isPointer(reader, document));
  const targets = pointer ? await targetsOf(reader, pointer) : [];
  const isNew = ({ path }: Candidate): boolean => !tried.some((other) => other.path === path);
  if ((await readChangelogs(reader, ownTargets(targets, name).filter(isNew))).hasVersions) return;

  // An old tag's notes are looked for only where it says they are.
  if (usual.hasVersions || reader.ref !== undefined) return;
  for (const folder of await packageFolders(reader)) {
    if ((await readChangelogs(reader, candidatesAmong(await listFiles(reader, folder), name))).hasVersions) return;
  }
}

/** The paths and URLs in a text's opening, in order. */
export function placesNamedIn(text: string): string[] {
  const places = text.slice(0, OPENING_LENGTH).match(PATH_OR_URL) ?? [];
  return [...new Set(places.map((place) => place.replace(/[./]+$/, '')))].slice(0, MOST_LINKS);
}

function isPointer({ config }: TreeReader, document: SourceDocument): boolean {
  const { versions, preamble = [] } = parseDocument(document, config);
  if (document.path.includes('/')) return false;
  return versions.length === 0 || preamble.some(({ text }) => SAYS_MOVED.test(text));
}

/** For each place in this tree that the document names, the changelogs there. */
async function targetsOf(reader: TreeReader, document: SourceDocument): Promise<Candidate[][]> {
  const firstHeading = parseDocument(document, reader.config).versions[0]?.line;
  const opening = document.text.split('\n', firstHeading).join('\n');
  const targets: Candidate[][] = [];
  for (const place of new Set(placesNamedIn(opening).map((each) => HOSTED_FILE.exec(each)?.[1] ?? each))) {
    const path = posix.normalize(place).replace(/^\//, '');
    const names = path.split('/');
    if (path === document.path || path.includes(':') || names[0] === '..' || names.some(isFixtureFolder)) continue;
    const candidates = await candidatesAt(reader, path);
    if (candidates.length > 0) targets.push(candidates);
  }
  return targets;
}

async function candidatesAt(reader: TreeReader, path: string): Promise<Candidate[]> {
  const folder = posix.dirname(path).replace(/^\.$/, '');
  const entry = (await listFolder(reader, folder)).find(({ name }) => name === posix.basename(path));
  if (!entry) return [];
  const nearby = candidatesAmong(await listFiles(reader, entry.folder ? path : folder), reader.snapshot.name);
  if (entry.folder) return nearby;
  if (notesFile(path)) return nearby.map((each) => (each.path === path ? { ...each, ambiguous: false } : each));
  const isText = hasFileExtension(path) && !/(?:^|\/)(?:readme|contributing|license)\b|\.ya?ml$|\.gz$/i.test(path);
  return isText ? [{ path, role: 'changelog', stem: stemOf(path), rank: 0, ambiguous: false }] : [];
}

/** A monorepo's root points to the notes of each of its packages, and those must not be joined. */
function ownTargets(targets: Candidate[][], name: string): Candidate[] {
  const folders = new Set(targets.map(([first]) => posix.dirname(first?.path ?? '')));
  const own = folders.size === 1 ? targets : targets.filter(([first]) => first?.path.split('/').includes(name));
  return [...new Map(own.flat().map((candidate) => [candidate.path, candidate])).values()];
}

/** A folder named like the source, then its only chart, then its Debian packaging. */
async function packageFolders(reader: TreeReader): Promise<string[]> {
  const foldersIn = async (parent: string): Promise<string[]> =>
    (await listFolder(reader, parent)).filter(({ folder }) => folder).map(({ name }) => pathIn(parent, name));
  const top = await foldersIn('');
  const all = [...top];
  for (const parent of PACKAGE_PARENTS.filter((each) => top.includes(each))) all.push(...(await foldersIn(parent)));
  const charts = all.filter((folder) => folder.startsWith('charts/'));
  return [
    ...all.filter((folder) => posix.basename(folder).toLowerCase() === reader.snapshot.name.toLowerCase()),
    ...(charts.length === 1 ? charts : []),
    ...top.filter((folder) => folder === 'debian'),
  ];
}
