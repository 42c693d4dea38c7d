/** Finds the entry that each stored mark belongs to now, after backports, moves and rewordings. */

import { UNRELEASED } from '../../parsers/model.ts';
import { isPrerelease, releaseNumbers } from '../../parsers/version-order.ts';
import type { Mark, MarkTarget } from '../api.ts';
import { bestPairs, rewordingFinder } from '../compare/rewording.ts';
import { referencesOf } from '../compare/wording.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { isCleared, isNewer, type StoredMark } from './mark-files.ts';

type Candidate = MarkTarget & { versions?: string[] };

/**
 * One result for each candidate, in order. `knownIds` are all the ids that the source still has: a mark whose entry is
 * among them is not moved to a look-alike.
 */
export function attachMarks(
  marks: readonly StoredMark[],
  candidates: readonly Candidate[],
  knownIds?: ReadonlySet<string>,
): { target: MarkTarget; mark?: Mark }[] {
  const shownIds = new Set(candidates.map(({ id }) => id));
  const orphans = new Set(marks.filter(({ id }) => !shownIds.has(id) && !knownIds?.has(id)));
  const byId = new Map(marks.map((mark) => [mark.id, mark]));
  const byText = groupBy(marks, ({ text }) => [text]);

  const found = new Map<Candidate, StoredMark>();
  for (const candidate of candidates) {
    let newest = byId.get(candidate.id);
    for (const mark of byText.get(candidate.text) ?? []) {
      if (!isSameChange(mark, candidate, orphans.has(mark))) continue;
      if (mayPair(mark, candidate)) orphans.delete(mark);
      if (isNewer(mark, newest)) newest = mark;
    }
    if (newest) found.set(candidate, newest);
  }

  const reworded = findReworded(
    [...orphans].filter((mark) => !isCleared(mark)),
    candidates.filter((candidate) => !found.has(candidate)),
  );
  return candidates.map((candidate) => withMark(candidate, found.get(candidate) ?? reworded.get(candidate)));
}

/**
 * For a mark and a candidate with the same text. That alone is not enough: each release may say "Update dependencies",
 * and one entry may give a finding for each of two modules.
 */
function isSameChange(mark: StoredMark, candidate: Candidate, orphaned: boolean): boolean {
  if (candidate.project !== undefined || mark.group !== candidate.group) return false;
  return (
    isListedIn(candidate, mark.version) || (orphaned && leadsTo(mark, candidate)) || referencesOf(mark.text).size > 0
  );
}

function findReworded(orphans: StoredMark[], unmarked: Candidate[]): Map<Candidate, StoredMark> {
  if (orphans.length === 0) return new Map();
  const byVersion = [...new Map(orphans.map((mark) => [mark.version, mark])).values()];
  const near = unmarked.filter((candidate) => byVersion.some((mark) => mayPair(mark, candidate)));
  const texts = [...orphans, ...near].map(({ text }) => text);
  const find = rewordingFinder(
    orphans,
    texts,
    (mark, candidate: Candidate) => mark.text !== candidate.text && mayPair(mark, candidate),
  );
  return bestPairs(near.flatMap(find));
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

function withMark(candidate: Candidate, stored: StoredMark | undefined): { target: MarkTarget; mark?: Mark } {
  const { source, project, id, version, group, text } = candidate;
  const target: MarkTarget = { source, project, id, version, group, text };
  if (!stored || isCleared(stored)) return { target };
  if (stored.id !== id) target.markedId = stored.id;
  const mark: Mark = { status: stored.status, note: stored.note, updatedAt: stored.updatedAt };
  if (stored.text !== text) mark.earlierText = stored.text;
  return { target, mark };
}
