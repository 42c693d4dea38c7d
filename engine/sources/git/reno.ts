/** reno keeps one YAML file for each change, and leaves it to git to say which release has it. */

import { posix } from 'node:path';
import { compareVersions, releaseNumbers } from '../../../parsers/version-order.ts';
import { checkpoint, type Task } from '../../task.ts';
import type { LoadedDocuments } from '../loaded-documents.ts';
import { parseDocument } from '../parse-document.ts';
import type { SourceDocument } from '../snapshot.ts';
import { checkFileCount, pathIn, type Tree } from '../tree.ts';

export interface TaggedTree {
  name: string;
  version: string;
  date: string | null;
  tree: Tree;
}

/** Paths by the id that a note keeps when it is renamed. */
type NoteFiles = Map<string, string>;

const NOTES_FOLDER = 'releasenotes/notes';

/**
 * Each note, under every tag that holds it while the release before does not: the first, and that of each backport.
 * As in reno, a note has its wording of today. `tags` are newest first.
 */
export async function readRenoNotes(
  own: Tree,
  tags: TaggedTree[],
  loaded: LoadedDocuments,
  task: Task,
): Promise<SourceDocument[]> {
  const current = await noteFiles(own);
  if (!current) return [];
  const tagged: (TaggedTree & { notes?: NoteFiles })[] = [];
  for (const tag of tags) {
    await checkpoint(task, { message: `Reading ${tag.name}`, done: tagged.length, total: tags.length });
    tagged.push({ ...tag, notes: await noteFiles(tag.tree) });
  }

  const documents: SourceDocument[] = [];
  function add(document: SourceDocument): void {
    loaded.checkRoom(document.text, document.file);
    loaded.add(document, parseDocument(document, undefined));
    documents.push(document);
  }

  const releases = tagged.flatMap(({ notes, ...tag }, index) => {
    // A patch of an older line that came out later is not what this release follows.
    const before = tagged.slice(index + 1).find((older) => (older.date ?? '') <= (tag.date ?? ''));
    return notes ? [{ ...tag, added: [...notes].filter(([id]) => !before?.notes?.has(id)) }] : [];
  });
  const usesReno = usedUpTo(releases.find(({ added }) => added.length > 0)?.version ?? '0', loaded.newest());
  for (const { name: ref, version, tree, added } of releases.filter((release) => usesReno(release.version))) {
    // It says that the release has no notes but these, so that one with none is not a gap.
    add({ file: `${ref}:${NOTES_FOLDER}`, path: NOTES_FOLDER, ref, role: 'release', version, text: '' });
    for (const [id, path] of added) {
      const today = current.get(id);
      const text = (await (today === undefined ? tree.read(path) : own.read(today))) ?? '';
      add({ file: `${ref}:${path}`, path, ref, role: 'fragment', version, text });
    }
  }
  for (const [id, path] of current) {
    if (tagged[0]?.notes?.has(id)) continue;
    add({ file: path, path, role: 'fragment', text: (await own.read(path)) ?? '' });
  }
  return documents;
}

/** A project that gives reno up keeps the folder. A new major, or a changelog, after the last note is the sign. */
function usedUpTo(lastNoted: string, newestInChangelog = '0'): (version: string) => boolean {
  const isStillUsed = compareVersions(newestInChangelog, lastNoted) <= 0;
  const [major] = releaseNumbers(lastNoted);
  return (version) => compareVersions(version, lastNoted) <= 0 || (isStillUsed && releaseNumbers(version)[0] === major);
}

/** Undefined where the tree does not use reno. */
async function noteFiles(tree: Tree): Promise<NoteFiles | undefined> {
  const files: NoteFiles = new Map();
  const folders = [NOTES_FOLDER];
  for (const folder of folders) {
    for (const entry of await tree.list(folder)) {
      const path = pathIn(folder, entry.name);
      if (entry.folder) folders.push(path);
      else if (/^[^.].*\.ya?ml$/.test(entry.name)) files.set(noteId(path), path);
    }
    checkFileCount(files.size + folders.length, NOTES_FOLDER);
  }
  return files.size > 0 ? files : undefined;
}

function noteId(path: string): string {
  return /([\da-f]{16})\.ya?ml$/.exec(path)?.[1] ?? posix.basename(path);
}
