/**
 * Finds the mark of each finding. A finding's id, text and level vary with the target and with the project, so a mark
 * goes by the keys of the breaks that it was made on.
 */

import { groupBy } from '../../parsers/grouping.ts';
import { LEVELS } from '../../parsers/impact-wording.ts';
import type { Finding, FindingScope, MarkTarget, Reviewed } from '../api.ts';
import { storedName } from '../library/stored-file.ts';
import { isCleared, markKey, newest, toMark, type StoredMark } from './stored-mark.ts';

export type FindingTarget = MarkTarget & { project: string; finding: FindingScope };

export function findingTarget(project: string, dependency: string, finding: Finding): FindingTarget {
  const { id, version, text, keys, level, subject, uses } = finding;
  const seen = [...uses.map(({ key }) => key), ...(subject?.split(', ') ?? [])];
  return { source: dependency, project, finding: { keys, level, uses: seen }, id, version, text };
}

/** The stored mark of each target, in order. It may be its own cleared one. */
export function matchMarks(marks: Iterable<StoredMark>, targets: readonly FindingTarget[]): (StoredMark | undefined)[] {
  const inForce = [...marks].filter(({ replaced }) => !replaced);
  // A mark of format 1 has no keys, but its id was made from one.
  const byKey = groupBy(inForce, ({ id, finding }) => [id, ...(finding?.keys ?? [])]);
  const hasFormat1 = inForce.some(({ finding }) => !finding);
  const byId = new Map(targets.map((target) => [target.id, target]));
  return targets.map((target) => {
    const { keys } = target.finding;
    const format1Ids = hasFormat1 ? keys.flatMap((key) => [storedName(key), unsureId(key)]) : [];
    const fitting = [target.id, ...keys, ...format1Ids].flatMap((key) => byKey.get(key) ?? []);
    // One break gives two findings where some uses are sure and others are not. Each has its own mark.
    const belongsToTwin = (mark: StoredMark): boolean =>
      mark.id !== target.id && byId.get(mark.id)?.finding.keys.some((key) => keys.includes(key)) === true;
    // Dropping an orphan must not clear the mark that had taken its place.
    const isDropped = (mark: StoredMark): boolean => isCleared(mark) && markKey(mark) !== markKey(target);
    return newest(fitting.filter((mark) => !belongsToTwin(mark) && !isDropped(mark)));
  });
}

export function withFindingMark(
  target: MarkTarget,
  stored: StoredMark | undefined,
  isMarkShared: boolean = false,
): Reviewed {
  if (!stored || isCleared(stored)) return { target };
  const changed = stored.changed ?? (stored.finding && target.finding && changeSince(stored.finding, target.finding));
  const markedId = markKey(stored);
  return {
    target: markedId === markKey(target) ? target : { ...target, markedId, ...(isMarkShared && { isMarkShared }) },
    mark: toMark({ ...stored, changed }),
  };
}

/** A mark of format 1 is taken to answer for the finding as it is, unless its id shows that it was less sure then. */
export function format1Scope({ id }: StoredMark, target: FindingTarget): FindingScope {
  const { finding } = target;
  const wasUnsure = id !== target.id && finding.keys.some((key) => unsureId(key) === id);
  return wasUnsure ? { ...finding, level: 'check' } : finding;
}

function unsureId(key: string): string {
  return storedName(`${key}?`);
}

function changeSince(seen: FindingScope, now: FindingScope): StoredMark['changed'] {
  if (LEVELS.indexOf(now.level) < LEVELS.indexOf(seen.level)) return 'level';
  const seenUses = new Set(seen.uses);
  return now.uses.every((use) => seenUses.has(use)) ? undefined : 'uses';
}
