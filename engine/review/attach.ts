/** Finds the entry that each stored mark belongs to now, after backports, moves and rewordings. */

import { groupBy } from '../../parsers/grouping.ts';
import { UNRELEASED } from '../../parsers/model.ts';
import { isPrerelease, releaseNumbers } from '../../parsers/version-order.ts';
import { bestPairs, rewordingFinder } from '../compare/rewording.ts';
import { referencesOf, wordsOf } from '../compare/wording.ts';
import { rangeOfChange } from '../interface/change-id.ts';
import { editScorer } from './edits.ts';
import type { Marks } from './mark-files.ts';
import { isCleared, newest, type StoredMark } from './stored-mark.ts';

export interface Candidate {
  id: string;
  version: string;
  /** Every version that lists it, where that is more than one. */
  versions?: string[];
  group?: string;
  text: string;
}

export interface Attached {
  /** The mark that shows on an entry. It may be a cleared one. */
  markOf(candidate: Candidate): StoredMark | undefined;
  /** Marks that show on no entry. */
  unattached: StoredMark[];
}

interface MarkFinder extends Pick<Attached, 'markOf'> {
  byText: ReadonlyMap<string, StoredMark[]>;
  /** The marks on its backports. */
  sharedWith(candidate: Candidate): StoredMark[];
}

const MIN_DISTINCT_WORDS = 4;

/** `entries` is all that the source has, by id and newest first, so that every view of it shows the same marks. */
export function attachMarks(marks: Marks, entries: ReadonlyMap<string, Candidate>): Attached {
  const gone = new Set(goneMarks(marks, entries));
  const moved = new Map<string, StoredMark>();
  const { markOf, byText, sharedWith } = markFinder(marks, moved);
  if (gone.size === 0) return { markOf, unattached: [] };

  for (const entry of entries.values()) {
    for (const mark of byText.get(entry.text) ?? []) {
      if (mark.group === entry.group && mayPair(mark, entry) && gone.delete(mark)) moved.set(entry.id, mark);
    }
  }
  const all = [...entries.values()];
  const sameText = groupBy(
    all.filter(({ text }) => byText.has(text)),
    ({ text }) => [text],
  );
  for (const mark of gone) {
    const [only, other] = sameText.get(mark.text) ?? [];
    if (only && !other && wasMisread(mark, only) && gone.delete(mark)) moved.set(only.id, mark);
  }
  const unmarked = all.filter((entry) => !markOf(entry));
  const newestRelease = all.find(({ version }) => version !== UNRELEASED)?.version;
  for (const [entry, mark] of findReworded([...gone], unmarked, newestRelease)) {
    moved.set(entry.id, mark);
    gone.delete(mark);
  }
  const shown = new Set(all.flatMap(sharedWith));
  return { markOf, unattached: [...gone].filter((mark) => !shown.has(mark)) };
}

/** The marks in force whose entries are not among these. */
export function goneMarks(marks: Marks, ids: Pick<ReadonlySet<string>, 'has'>): StoredMark[] {
  return inForce(marks).filter((mark) => !ids.has(mark.id) && !isCleared(mark) && !rangeOfChange(mark.id));
}

/** `moved` has the gone marks that have found another entry, by its id. */
export function markFinder(marks: Marks, moved: ReadonlyMap<string, StoredMark> = new Map()): MarkFinder {
  const byText = groupBy(inForce(marks), ({ text }) => [text]);
  const sharedWith = (candidate: Candidate): StoredMark[] =>
    (byText.get(candidate.text) ?? []).filter((mark) => isBackport(mark, candidate));
  const markOf = (candidate: Candidate): StoredMark | undefined =>
    newest([marks.get(candidate.id), moved.get(candidate.id), ...sharedWith(candidate)]);
  return { markOf, byText, sharedWith };
}

function inForce(marks: Marks): StoredMark[] {
  return [...marks.values()].filter(({ replaced }) => !replaced);
}

/** The ids of the entries that could be taken for an edit of this one, were it to go. */
export function lookAlikesOf(entry: Candidate, entries: Iterable<Candidate>): string[] {
  const score = editScorer(entry.text);
  return [...entries]
    .filter(({ id, version, group }) => id !== entry.id && version === entry.version && group === entry.group)
    .filter(({ text }) => score(text, true) > 0)
    .map(({ id }) => id);
}

/** For a mark and an entry with the same text. That alone is not enough: each release may say "Update dependencies". */
function isBackport(mark: StoredMark, candidate: Candidate): boolean {
  // A change in the interface is the same one in every range that has it.
  if (rangeOfChange(mark.id) && rangeOfChange(candidate.id)) return true;
  return mark.group === candidate.group && (isListedIn(candidate, mark.version) || referencesOf(mark.text).size > 0);
}

/**
 * For a mark and the one entry with its text. The release that wrote format 1 missed some headings, and so put the
 * entries below them under another version or group. A short text may be any release's.
 */
function wasMisread(mark: StoredMark, entry: Candidate): boolean {
  return (
    mark.identity === undefined && (mark.version === entry.version || wordsOf(mark.text).size >= MIN_DISTINCT_WORDS)
  );
}

function findReworded(gone: StoredMark[], unmarked: Candidate[], newestRelease?: string): Map<Candidate, StoredMark> {
  if (gone.length === 0) return new Map();
  const isEligible = (mark: StoredMark, entry: Candidate): boolean =>
    mark.text !== entry.text && mayPair(mark, entry) && !mark.lookAlikes?.includes(entry.id);
  const byVersion = [...new Map(gone.map((mark) => [mark.version, mark])).values()];
  const near = unmarked.filter((entry) => byVersion.some((mark) => mayPair(mark, entry)));
  const findClose = rewordingFinder(
    gone,
    [...gone, ...near].map(({ text }) => text),
    isEligible,
  );

  const byGroup = groupBy(near, ({ group }) => [group]);
  const edits = gone.flatMap((mark) => {
    const score = editScorer(mark.text);
    return (byGroup.get(mark.group) ?? [])
      .filter(({ version }) => mark.version !== UNRELEASED || version === UNRELEASED || version === newestRelease)
      .filter((entry) => isEligible(mark, entry))
      .map((entry) => {
        const isNew = mark.lookAlikes !== undefined && mark.version === entry.version;
        return { older: mark, newer: entry, likeness: score(entry.text, isNew) };
      })
      .filter(({ likeness }) => likeness > 0);
  });
  return bestPairs([...near.flatMap(findClose), ...edits]);
}

/** Whether the candidate stands where the marked entry may be now. */
function mayPair(mark: StoredMark, candidate: Candidate): boolean {
  return isListedIn(candidate, mark.version) || leadsTo(mark, candidate);
}

/** An entry moves from Unreleased when it is released, and some authors fold a pre-release into its release. */
function leadsTo({ version }: StoredMark, candidate: Candidate): boolean {
  return (
    version === UNRELEASED || (version.startsWith(candidate.version) && isPrereleaseOf(version, candidate.version))
  );
}

function isPrereleaseOf(version: string, release: string): boolean {
  return isPrerelease(version) && releaseNumbers(version).join() === releaseNumbers(release).join();
}

function isListedIn({ version, versions }: Candidate, wanted: string): boolean {
  return version === wanted || versions?.includes(wanted) === true;
}
