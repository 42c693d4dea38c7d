/** The Ansible package as a dependency. docs/platform.md gives the rules. */

import { versioningOf } from '../../../../parsers/constraints/constraint.ts';
import type { CurrentUse } from '../../../impact/change.ts';
import type { DependencyType } from '../../../impact/ecosystem.ts';
import type { Plan } from '../../../impact/plan.ts';
import { CORE_NAME } from './installs.ts';
import { ownNotes } from './member-notes.ts';
import { removalEvidence } from './removals.ts';
import { packageUpgrade } from './upgrade.ts';

export const ansiblePackage: DependencyType = {
  versioning: { ...versioningOf('python'), notLocked: 'no pin, lock file or older installed Ansible was found' },
  isTrusted: () => true,
  skipsOlderNotes: true,
  setsVersionOf: ({ type }) => type === CORE_NAME || type === 'collection',
  subjectOf: ({ name }) => ({ key: `collection:${name}`, name, description: `the ${name} collection` }),
  evidence: [removalEvidence],
};

/** Its uses are those of core and of the collections that it supplies, which are known once all of them are planned. */
export function withBundledUses(plan: Plan, others: Plan[]): Plan {
  const since = plan.current.version ?? '0';
  const uses = others
    .filter(
      ({ dependency: { type, declaredAt } }) =>
        type === CORE_NAME || (type === 'collection' && declaredAt.length === 0),
    )
    .flatMap(({ dependency: { name }, current }) =>
      current.uses.map(({ file, line }): CurrentUse => ({ type: 'collection', name, file, line, options: [], since })),
    );
  const own = { ...plan, current: { ...plan.current, uses } };
  const upgrade = packageUpgrade(plan.planner);
  if (!upgrade || !plan.notes) return own;
  const { history, diff } = ownNotes(upgrade);
  return { ...own, notes: { ...plan.notes, history }, diff };
}
