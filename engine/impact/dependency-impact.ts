/** One dependency's part of the report: collects the changes, matches them to its uses, and merges the matches. */

import { groupBy } from '../../parsers/grouping.ts';
import type { DependencyImpact, RuledOut } from '../api.ts';
import { fixerFor } from '../fixes/finding-fixes.ts';
import { diffHistory } from '../history/diff.ts';
import { guidesInRange } from '../history/guides.ts';
import { joinHistory } from '../history/join.ts';
import { uncheckedOf } from '../library/coverage.ts';
import { emptySnapshot } from '../sources/new-snapshot.ts';
import { unplacedNotes } from '../views/unplaced-notes.ts';
import type { Change, Collected, Subject, Upgrade } from './change.ts';
import { constraintText, newestAllowed } from './current-version.ts';
import type { DeclaredVersion } from './ecosystem.ts';
import { matchChange } from './match/match.ts';
import { matchMinimums } from './match/minimums.ts';
import { mergeMatches } from './merge.ts';
import { placesOf } from './places.ts';
import type { Plan } from './plan.ts';

export async function dependencyImpact(plan: Plan, declared: DeclaredVersion[]): Promise<DependencyImpact> {
  const { dependency, type, choice, notes, versions, current, diff } = plan;
  const upgrade = await upgradeOf(plan);
  const collected: Collected[] = [];
  for (const collect of plan.notCompared ? [] : type.evidence) collected.push(await collect(upgrade));
  const checked = collected.find((each) => each.interface)?.interface ?? 'none';
  const changes = await withTrueReplacements(collected);
  const reviews = collected.flatMap(({ review }) => review ?? []);
  const matched = changes.map((change) => ({
    change,
    ...(change.minimum ? { matches: [] } : matchChange(change, dependency.name, reviews)),
  }));
  const findings = mergeMatches(
    [...matched.flatMap(({ matches }) => matches), ...matchMinimums(changes, declared)],
    fixerFor(plan, collected.find((each) => each.aliasRemedy)?.aliasRemedy),
  );

  const cited = new Set(findings.flatMap(({ evidence }) => evidence.map(({ entryId }) => entryId)));
  const ruledOut = matched.flatMap(
    ({ change: { accountFor, subject, kind, text, evidence }, ruledOut: reason }): RuledOut[] => {
      if (!accountFor || cited.has(evidence.entryId)) return [];
      cited.add(evidence.entryId);
      return [
        {
          subject: subject?.name,
          kind,
          text,
          reason: reason ?? 'The target does not have that subject at all.',
          evidence,
        },
      ];
    },
  );

  // Without notes or a current version, the target's interface can still be checked.
  const notChecked = checked === 'none' && findings.length === 0 ? plan.notChecked : undefined;
  const unchecked = new Set([
    ...(plan.notChecked && !notChecked ? [plan.notChecked] : []),
    ...(notes?.sources ?? []).flatMap((source) => uncheckedOf(source, { toNewest: choice.to === undefined })),
    ...(notes && diff ? unplacedNotes(notes.history, diff, choice.to === undefined) : []),
    ...collected.flatMap((each) => each.unchecked ?? []),
    ...(diff?.downgrade && checked === 'none' && current.uses.length > 0
      ? ['This is a downgrade, and the notes do not say what the older version lacks.']
      : []),
  ]);
  return {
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
    notes: (notes?.sources ?? []).map(({ id, name, origin }) => ({ id, name, address: origin.address })),
    interface: checked === 'compared' && diff?.from === diff?.to ? 'target' : checked,
    notCompared: plan.notCompared,
    notChecked,
    complete: plan.notCompared !== undefined || (diff?.complete === true && unchecked.size === 0),
    gaps: diff?.gaps ?? [],
    unchecked: notChecked ? [] : [...unchecked],
    useCount: current.uses.length,
    findings,
    ruledOut,
    otherTopics: guidesInRange(upgrade.history, upgrade.diff)
      .flatMap(({ changelog }) =>
        changelog.versions.flatMap(({ sections }) => sections.flatMap(({ entries }) => entries)),
      )
      .filter(({ id }) => !cited.has(id)).length,
    otherEntries: diff?.entries.filter(({ entry }) => !cited.has(entry.id)).length ?? 0,
  };
}

/** With no range to check, it is an empty one at the target. */
async function upgradeOf(plan: Plan): Promise<Upgrade> {
  const { type, current, notes, choice, versions, dependency, planner } = plan;
  const bySubject = groupBy(current.uses, (use) => [type.subjectOf(use).key]);
  const subjects = Array.from(bySubject.values(), (uses): Subject => ({
    ...type.subjectOf(uses[0]),
    type: uses[0].type,
    uses,
  }));
  const history = notes?.history ?? (await joinHistory(emptySnapshot(dependency.name), planner.task));
  const target = choice.to ?? type.versioning.highestMatch([], versions) ?? 'the target';
  const diff = plan.diff ?? { ...diffHistory(history, '0', '0', { exist: true }), from: target, to: target };
  return { ...plan, history, diff, subjects, task: planner.task };
}

async function withTrueReplacements(collected: Collected[]): Promise<Change[]> {
  const changes = collected.flatMap((each) => each.changes);
  for (const change of changes) {
    const { subject, replacements = [] } = change;
    for (const replacement of replacements) {
      const answers = subject ? await Promise.all(collected.map((each) => each.lacks?.(replacement, subject))) : [];
      if (answers.includes(true)) change.replacements = change.replacements?.filter((each) => each !== replacement);
    }
  }
  return changes;
}
