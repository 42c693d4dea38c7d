/** One entry of the waiver file. It holds names, and never a value from the project. */

import { groupBy } from '../../parsers/grouping.ts';
import type { Unread } from '../../parsers/project/model.ts';
import { isInside } from '../../parsers/project/paths.ts';
import type { DependencyImpact, Effect, Finding, Level, Place } from '../api.ts';

export type Waiver = FindingWaiver | PathWaiver;

export interface FindingWaiver {
  dependency: string;
  id: string;
  subject?: string;
  reason: string;
  /** The version that the dependency was going to when it was waived. */
  target: string;
  level: Level;
  effect?: Effect;
  /** How many lines, by file and then by the names that matched. */
  uses: Record<string, Record<string, number>>;
  /** A finding's id and text vary with the target and the evidence at hand, so it is known by these. */
  keys: string[];
}

export interface PathWaiver {
  /** A file or a folder. */
  path: string;
  reason: string;
  /** Why the file could not be checked. Without them, any cause is waived. */
  causes?: string[];
}

export function findingWaiver(
  { name: dependency, to }: DependencyImpact,
  finding: Finding,
  reason: string,
): FindingWaiver {
  const { id, subject, version, level, effect, uses, keys } = finding;
  const counts = <Value>(
    places: Place[],
    by: 'file' | 'code',
    valueOf: (same: Place[]) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(
      Array.from(
        groupBy(places, (place) => [place[by]]),
        ([key, same]) => [key, valueOf(same)],
      ),
    );
  return {
    dependency,
    id,
    subject,
    reason,
    target: to ?? version,
    level,
    effect,
    uses: counts(uses, 'file', (inFile) => counts(inFile, 'code', ({ length }) => length)),
    keys: keys.toSorted(),
  };
}

export function isAbout(waiver: Waiver, dependency: string, { keys }: Finding): boolean {
  return 'id' in waiver && waiver.dependency === dependency && waiver.keys.some((key) => keys.includes(key));
}

export function isAtPath(path: string, { file }: Unread): boolean {
  return file === path || isInside(path, file);
}

/** Without what changes as the file is edited or the ref is spelt: lines, counts and the parser's own words. */
export function causeOf({ reason }: Unread): string {
  return reason.replace(/^At \S+: /, '').replace(/(?: at line \d|, here and at |\. |\.$|: ).*/s, '');
}

/** The order of the file: paths, then findings by dependency. */
export function sortKey(waiver: Waiver): string {
  return 'path' in waiver ? `0 ${waiver.path}` : `1 ${waiver.dependency} ${waiver.subject ?? ''} ${waiver.id}`;
}
