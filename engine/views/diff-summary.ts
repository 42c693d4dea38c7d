/** What a diff comes to, and whether it can be vouched for. The page, the JSON, the reports and the exit code show this. */

import { countKinds } from '../../parsers/kinds.ts';
import type { DiffSummary } from '../api.ts';
import { isOpenEnded } from '../history/find-version.ts';
import type { Diff } from '../history/history.ts';
import { finalRequirements } from '../history/requirements.ts';
import { uncheckedOf } from '../library/coverage.ts';
import type { OpenSource } from '../library/library.ts';
import type { Scope } from './scope.ts';
import { unplacedNotes } from './unplaced-notes.ts';

/** Whether an end of the range, as it was typed, would move with a release that is not known yet. */
export function reachesNewest({ from, to = 'latest' }: { from: string; to?: string }): boolean {
  return [from, to].some((end) => isOpenEnded(end) || end.trim().toLowerCase() === 'unreleased');
}

export function summariseDiff(diff: Diff, source: OpenSource, scope: Scope, toNewest: boolean): DiffSummary {
  const { entries, alreadyHad, ...rest } = diff;
  const { includes } = scope;
  const ofSource = uncheckedOf(source, { toNewest });
  const unchecked = [...ofSource, ...unplacedNotes(source.history, diff, toNewest), ...scope.unchecked];
  const inScope = includes ? entries.filter(({ entry }) => includes(entry)) : entries;
  return {
    ...rest,
    complete: diff.complete && unchecked.length === 0,
    unchecked,
    newestUnsure: (toNewest && ofSource.length > 0) || undefined,
    requirements: includes ? finalRequirements(inScope, diff.requirements) : diff.requirements,
    counts: countKinds(inScope.map(({ entry }) => entry)),
    entryCount: inScope.length,
    alreadyHadCount: alreadyHad.filter(({ entry }) => includes?.(entry) ?? true).length,
  };
}
