/** Chooses, of the files that are named as changelogs, those that add something. */

import { posix } from 'node:path';
import { startsAsWebPage } from '../../parsers/decode-text.ts';
import type { Changelog } from '../../parsers/model.ts';
import { compareVersions, releaseNumbers } from '../../parsers/version-order.ts';
import { kindOfFile, notesFile, type NotesFile } from './file-names.ts';
import { declaresBreaks } from './loaded-documents.ts';
import { parseDocument } from './parse-document.ts';
import type { SourceDocument } from './snapshot.ts';
import { keep, readDocument, type ListedFile, type TreeReader } from './tree-reader.ts';

export type Candidate = NotesFile & ListedFile;

export interface ChangelogsRead {
  /** Whether any has versions, even if only those that were loaded before. */
  hasVersions: boolean;
  /** Those that are plainly named as changelogs, best first, with versions or without. */
  documents: SourceDocument[];
}

const LARGE_FILE_POINTER = /^version https:\/\/git-lfs\./;

/** The files that are named as notes are, best first. */
export function candidatesAmong(files: ListedFile[], sourceName: string): Candidate[] {
  const all = files.flatMap((file) => {
    const notes = notesFile(file.path, sourceName);
    return notes ? [{ ...file, ...notes }] : [];
  });
  // Of `notes/kettle-1.0.md` and `notes/lid-2.0.md`, only the source's name can say which is its own.
  const products = new Set(all.filter(({ version }) => version).map(({ product }) => product));
  const own = products.size === 1 ? [...products][0] : sourceName.toLowerCase();
  return all
    .filter(({ product }) => product === undefined || product === own)
    .sort((a, b) => a.rank - b.rank || a.path.length - b.path.length || (a.path < b.path ? -1 : 1));
}

/**
 * Keeps each changelog that has a version which those before it lack, or declares breaks that they do not.
 * `skipsRenderings` says that another rendering of a file that was kept can have nothing more.
 */
export async function readChangelogs(
  reader: TreeReader,
  candidates: Candidate[],
  skipsRenderings: () => boolean = () => false,
): Promise<ChangelogsRead> {
  const { loaded, ref } = reader;
  const found: Candidate[] = [];
  const documents: SourceDocument[] = [];
  for (const candidate of candidates.filter(({ role }) => role === 'changelog')) {
    const isRendering = found.some(({ stem }) => stem === candidate.stem);
    if (isRendering && skipsRenderings()) continue;
    if ((candidate.id && !loaded.isNewId(candidate.id)) || isNeedless(reader, candidate)) {
      if (!candidate.ambiguous) found.push(candidate);
      continue;
    }
    const document = await readChangelog(reader, candidate);
    if (!document) continue;
    const changelog = parseDocument(document, reader.config);
    if (!candidate.ambiguous) documents.push(document);
    else if (!fitsWith(found, candidate, changelog, loaded.newest())) continue;
    if (changelog.versions.length === 0) continue;
    found.push(candidate);
    const mayAddDetail = ref === undefined && !isRendering;
    if (!loaded.hasText(document.text) && addsNotes(reader, document, changelog, mayAddDetail)) {
      keep(reader, document, changelog);
    }
  }
  return { hasVersions: found.length > 0, documents };
}

/** A release's own file is read beside other notes of it only where it may declare breaks that those leave out. */
function isNeedless({ loaded, ref }: TreeReader, { version }: Candidate): boolean {
  const patch = releaseNumbers(version ?? '')[2];
  if (version === undefined || patch === undefined || !loaded.hasNotes(version)) return false;
  return ref !== undefined || patch > 0 || loaded.hasBreaks(version);
}

/** A file that is named for a release, and has no heading of it, is the notes of that release as a whole. */
async function readChangelog(reader: TreeReader, candidate: Candidate): Promise<SourceDocument | undefined> {
  const { path, version } = candidate;
  const document = await readDocument(reader, path, 'changelog');
  if (!document || parseDocument(document, reader.config).versions.length > 0) return document;

  const { file, text } = document;
  if (LARGE_FILE_POINTER.test(text) || startsAsWebPage(text)) {
    const cause = startsAsWebPage(text) ? 'a web page' : 'a Git LFS pointer';
    if (!candidate.ambiguous) reader.snapshot.problems.push({ file, message: `${file} holds ${cause}, not notes.` });
    return undefined;
  }
  if (version === undefined) return document;
  const release: SourceDocument = { ...document, role: 'release', version };
  const entries = parseDocument(release, reader.config).versions[0]?.sections.flatMap((each) => each.entries) ?? [];
  // `CHANGELOG-1.29.md` is often made ahead of its line, with one sentence in it.
  const isPlaceholder = entries.length <= 1 && releaseNumbers(version).length < 3 && entries[0]?.form !== undefined;
  return entries.length === 0 || isPlaceholder ? document : release;
}

/**
 * Whether a file such as `docs/news.md` is about the same product as the changelogs `found` before it: it carries
 * their numbering on, or stands beside one and is named no more vaguely.
 */
function fitsWith(found: Candidate[], { path }: Candidate, { versions }: Changelog, newest = ''): boolean {
  const isVague = /(?:^|\/)(?:release|notes?)\.\w+$/i.test(path);
  if (found.length === 0) return !isVague || versions.length > 1 || newest === '';
  if (!isVague && found.some((other) => posix.dirname(other.path) === posix.dirname(path))) return true;
  const [major = 0] = releaseNumbers(newest);
  return versions.some(
    ({ version }) => compareVersions(version, newest) > 0 && (releaseNumbers(version)[0] ?? Infinity) <= major + 1,
  );
}

function addsNotes(
  { loaded }: TreeReader,
  { path }: SourceDocument,
  { versions }: Changelog,
  detail: boolean,
): boolean {
  if (kindOfFile(path)) return versions.some(({ version }) => !loaded.hasKindNotes(path, version));
  return versions.some((notes) => {
    if (notes.unreleased) return detail;
    return !loaded.hasNotes(notes.version) || (detail && declaresBreaks(notes) && !loaded.hasBreaks(notes.version));
  });
}
