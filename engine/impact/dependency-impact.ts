/** One dependency's part of the report. */

import { highestMatch } from '../../parsers/constraints/constraint.ts';
import type { ToolRequirement, Use } from '../../parsers/project/model.ts';
import type { Task } from '../task.ts';
import { partialNotices, staleNotices } from '../views/notices.ts';
import { constraintText, dialectOf, newestAllowed } from './current-version.ts';
import { exampleHits } from './findings/example-hits.ts';
import { settleRequirements } from './findings/general-hits.ts';
import type { Upgrade } from './findings/hit.ts';
import { mergeHits } from './findings/merge.ts';
import { noteHits } from './findings/note-hits.ts';
import { routingHits } from './findings/routing-hits.ts';
import type { Plan } from './plan.ts';
import type { DependencyImpact } from '../api.ts';
import type { Project } from './scan-project.ts';

/** `shortNames` are the uses that were found to be this collection's. */
export async function dependencyImpact(
  plan: Plan,
  shortNames: Use[],
  project: Project,
  task: Task,
): Promise<DependencyImpact> {
  const { dependency, notes, versions, current, diff, before, after } = plan;
  const uses = [...current.uses, ...shortNames.map((use) => ({ ...use, since: current.version ?? '0' }))];
  const overview = {
    name: dependency.name,
    type: dependency.type,
    constraint: constraintText(dependency),
    declaredAt: project.placesOf(dependency.declaredAt),
    from: diff?.from ?? current.version,
    fromBasis: current.basis,
    to: diff?.to ?? plan.choice.to ?? null,
    newestAllowed: newestAllowed(dependency, versions),
    newest: highestMatch(dialectOf(dependency), [], versions) ?? null,
    versions,
    source: notes?.sources[0]?.id,
    useCount: uses.length,
  };
  if (!notes || !diff)
    return { ...overview, notChecked: plan.notChecked, complete: false, gaps: [], findings: [], otherEntries: 0 };

  const requires = [...project.requires, ...providerRequirements(project)];
  const upgrade: Upgrade = {
    dependency,
    uses,
    requires,
    history: notes.history,
    diff,
    assumed: current.assumed,
    before,
    after,
  };
  const hits = [
    ...settleRequirements(await noteHits(upgrade, task), upgrade),
    ...routingHits(upgrade),
    ...(await exampleHits(upgrade, task)),
  ];
  const findings = mergeHits(hits, project.placesOf);
  const cited = new Set(findings.flatMap(({ evidence }) => evidence.map(({ entryId }) => entryId)));
  const gaps = [...diff.gaps, ...plan.gaps];
  const caveats = caveatsOf(plan, uses.length > 0, project);
  return {
    ...overview,
    complete: gaps.length === 0,
    gaps,
    ...(caveats.length > 0 && { caveats }),
    findings,
    otherEntries: diff.entries.filter(({ entry }) => !cited.has(entry.id)).length,
  };
}

/** A module's notes may raise the version of a provider that it needs. */
function providerRequirements({ dependencies }: Project): ToolRequirement[] {
  return dependencies.flatMap(({ type, name, scopes, declaredAt }) => {
    const site = declaredAt.find(({ file }) => !file.endsWith('.hcl'));
    const constraint = scopes[0]?.constraints.join(', ');
    return type === 'provider' && site && constraint ? [{ ...site, name, constraint }] : [];
  });
}

function caveatsOf(
  { dependency, notes, diff, after, gaps }: Plan,
  isUsed: boolean,
  { dependencies }: Project,
): string[] {
  const sources = notes?.sources ?? [];
  const caveats = [...staleNotices(sources), ...partialNotices(sources)];
  if (diff?.downgrade)
    caveats.push('This is a downgrade. Options that the older version does not have yet are not looked for.');
  if (dependency.type === 'collection' && isUsed && !after?.plugins && gaps.length === 0) {
    caveats.push(
      `These notes come with no plugin list for ${diff?.to}, so a plugin that went without a word would be missed.`,
    );
  }
  if (dependency.type === 'provider' && dependencies.some(({ type }) => type === 'module')) {
    caveats.push('Resources inside modules from a registry or repository are not checked against this provider.');
  }
  return caveats;
}
