/** One dependency's part of the report: collects the changes, matches them to its uses, and merges the matches. */

import { groupBy } from '../../parsers/grouping.ts';
import type { DependencyImpact } from '../api.ts';
import { uncheckedOf } from '../library/coverage.ts';
import type { Task } from '../task.ts';
import type { Collected, Subject, Upgrade } from './change.ts';
import { constraintText, newestAllowed } from './current-version.ts';
import type { DeclaredVersion } from './ecosystem.ts';
import { matchChange } from './match/match.ts';
import { matchMinimums } from './match/minimums.ts';
import { mergeMatches } from './merge.ts';
import { placesOf } from './places.ts';
import type { Plan } from './plan.ts';

export async function dependencyImpact(plan: Plan, declared: DeclaredVersion[], task: Task): Promise<DependencyImpact> {
  const { dependency, type, choice, notes, versions, current, diff } = plan;
  const overview = {
    name: dependency.name,
    type: dependency.type,
    constraint: constraintText(dependency),
    declaredAt: placesOf(dependency.declaredAt),
    from: diff?.from ?? current.version,
    fromBasis: current.basis,
    to: diff?.to ?? choice.to ?? null,
    newestAllowed: newestAllowed(dependency, type.versioning, versions),
    newest: type.versioning.highestMatch([], versions) ?? null,
    versions,
    source: notes?.sources[0]?.id,
    useCount: current.uses.length,
  };
  if (!notes || !diff)
    return { ...overview, notChecked: plan.notChecked, complete: false, gaps: [], findings: [], otherEntries: 0 };

  const upgrade: Upgrade = { ...plan, history: notes.history, diff, subjects: subjectsOf(plan), task };
  const collected: Collected[] = [];
  for (const collect of type.evidence) collected.push(await collect(upgrade));
  const changes = collected.flatMap((each) => each.changes);
  const matches = changes.flatMap((change) => (change.minimum ? [] : matchChange(change, dependency.name)));
  const findings = mergeMatches([...matches, ...matchMinimums(changes, declared)]);
  const cited = new Set(findings.flatMap(({ evidence }) => evidence.map(({ entryId }) => entryId)));
  const caveats = [
    ...notes.sources.flatMap((source) => uncheckedOf(source, { toNewest: choice.to === undefined })),
    ...collected.flatMap(({ unchecked = [] }) => unchecked),
  ];
  return {
    ...overview,
    complete: diff.complete && caveats.length === 0,
    gaps: diff.gaps,
    caveats,
    findings,
    otherEntries: diff.entries.filter(({ entry }) => !cited.has(entry.id)).length,
  };
}

function subjectsOf({ type, current }: Plan): Subject[] {
  return [...groupBy(current.uses, (use) => [type.subjectOf(use).key]).values()].flatMap((uses) =>
    uses.slice(0, 1).map((first) => ({ ...type.subjectOf(first), type: first.type, uses })),
  );
}
