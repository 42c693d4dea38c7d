/** The marks on one source's entries. */

import { cached } from '../../parsers/remember.ts';
import type { Mark, MarkChange, MarkTarget, Reviewed } from '../api.ts';
import type { History, HistoryOutline } from '../history/history.ts';
import { rangeOfChange } from '../interface/change-id.ts';
import {
  guideItems,
  looseItems,
  timelineItems,
  type Item,
  type ItemSource,
  type OutlinedSource,
} from '../views/item.ts';
import { attachMarks, lookAlikesOf, type Attached, type Candidate } from './attach.ts';
import { baseName, formerNames, identitiesOf, identityOf, originIdentity } from './identity.ts';
import { mergeMarks, readMarkFolder, writeMarkFolder, type Marks } from './mark-files.ts';
import { dependencyMarks, identityFolder, nameFolder } from './marks.ts';
import { changedMark, isCleared, newest, replacedMark, subjectOf, toMark, type StoredMark } from './stored-mark.ts';

export interface SourceMarks extends Attached {
  marks: Marks;
}

/** A guide and a changelog that say the same of one version share an entry, which then has two files. */
export interface IndexedEntry extends Candidate {
  files: [string, ...string[]];
}

const knownEntries = new WeakMap<History, ReadonlyMap<string, IndexedEntry>>();
const knownStored = new WeakMap<HistoryOutline, { folders: Marks[]; marks: Marks }>();
const knownMarks = new WeakMap<Marks, SourceMarks>();

/** The same object for as long as no mark changes. */
export function sourceMarks(home: string, source: ItemSource): SourceMarks {
  const marks = storedMarks(home, source);
  return cached(knownMarks, marks, () => ({
    marks,
    ...attachMarks(marks, marks.size > 0 ? entriesOf(source) : new Map()),
  }));
}

/** Before they are matched to entries. The same object for as long as neither a mark nor the history changes. */
export function storedMarks(home: string, source: OutlinedSource): Marks {
  const folders = [
    ...identitiesOf(source).map((identity) => identityFolder(home, identity)),
    ...formerNames(source).map((name) => nameFolder(home, name)),
  ].map((folder) => readMarkFolder(home, folder));
  const known = knownStored.get(source.history);
  if (known && folders.every((folder, index) => folder === known.folders[index])) return known.marks;

  const marks = mergeMarks(folders.flatMap((folder) => [...folder.values()]));
  knownStored.set(source.history, { folders, marks });
  return marks;
}

/** By id, newest first. */
export function entriesOf(source: ItemSource): ReadonlyMap<string, IndexedEntry> {
  return cached(knownEntries, source.history, () => indexEntries(source));
}

function indexEntries(source: ItemSource): Map<string, IndexedEntry> {
  const inGuides = source.history.guides.toReversed().flatMap((guide) => guideItems(source, guide));
  const entries = new Map<string, IndexedEntry>();
  for (const item of [...timelineItems(source), ...inGuides, ...looseItems(source)]) {
    const twin = entries.get(item.entry.id);
    if (twin) twin.files.push(item.file);
    else entries.set(item.entry.id, { ...candidateOf(item), files: [item.file] });
  }
  return entries;
}

export function candidateOf({ entry: { id, group, text }, version, versions }: Omit<Item, 'source'>): Candidate {
  return { id, version, versions, group, text };
}

export function entryTarget(source: OutlinedSource, { id, version, group, text }: Candidate, file: string): MarkTarget {
  const identity = identityOf(source, file);
  return { source: source.history.name, sourceId: source.id, identity, id, version, group, text };
}

export function withMark(target: MarkTarget, stored: StoredMark | undefined): Reviewed {
  if (!stored || isCleared(stored)) return { target };
  return {
    target: stored.id === target.id ? target : { ...target, markedId: stored.id },
    mark: stored.text === target.text ? toMark(stored) : { ...toMark(stored), earlierText: stored.text },
  };
}

/** The identities that a mark on this entry is filed under. */
export function identitiesFor(source: ItemSource, id: string): string[] {
  const files = entriesOf(source).get(id)?.files ?? source.history.versions.slice(0, 1).map(({ file }) => file);
  return [...new Set(files.map((file) => identityOf(source, file)))];
}

export function currentEntryMark(home: string, source: ItemSource, target: MarkTarget): StoredMark | undefined {
  const { marks, markOf } = sourceMarks(home, source);
  const inherited = target.markedId === undefined ? undefined : marks.get(target.markedId);
  return newest([markOf(target), inherited?.replaced ? undefined : inherited]);
}

export async function markEntry(
  home: string,
  source: ItemSource,
  target: MarkTarget,
  change: MarkChange,
): Promise<Mark | null> {
  const entries = entriesOf(source);
  const entry = entries.get(target.id);
  const current = currentEntryMark(home, source, target);
  const subject = {
    ...subjectOf(target),
    origin: originIdentity(source.origin),
    file: entry ? baseName(entry.files[0]) : current?.file,
    lookAlikes: entry ? lookAlikesOf(entry, entries.values()) : current?.lookAlikes,
  };
  const mark = changedMark(subject, current, change);
  await saveMark(home, source, mark, current?.id === mark.id ? current.identity : undefined);

  if (current && current.id !== mark.id) {
    // A backport's mark follows this one. The mark on an earlier wording has now moved here.
    const successor =
      entries.has(current.id) || rangeOfChange(current.id)
        ? changedMark(current, current, change)
        : replacedMark(current);
    await saveMark(home, source, successor, current.identity);
  }
  return withMark(target, mark).mark ?? null;
}

/** On the source's entries, and on its findings in every project. */
export function countSourceMarks(home: string, source: ItemSource): number {
  const own = [...sourceMarks(home, source).marks.values()].filter((mark) => !isCleared(mark));
  return own.length + dependencyMarks(home, source.history.name).length;
}

async function saveMark(home: string, source: ItemSource, mark: StoredMark, filedUnder?: string): Promise<void> {
  for (const identity of new Set(identitiesFor(source, mark.id).concat(filedUnder ?? []))) {
    await writeMarkFolder(home, identityFolder(home, identity), [{ ...mark, identity }]);
  }
}
