/** Plans the package first and core last, since the one sets the collections' ranges and the other gets the names that they lack. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Dependency, Use } from '../../../../parsers/project/model.ts';
import { askedFor, notCompared } from '../../../impact/not-compared.ts';
import type { Plan, Planner } from '../../../impact/plan.ts';
import { planCore } from '../core/plan.ts';
import { withBundledUses } from './index.ts';
import { findInstalls } from './installs.ts';
import { withMachineVersion } from './plans.ts';
import { planPackage } from './upgrade.ts';

/** `planRest` adds the collections and roles to `planner.plans`. Returns the plans of the package and core. */
export async function planPlatform(
  [declared, core]: Dependency[],
  others: Dependency[],
  planner: Planner,
  planRest: () => Promise<void>,
): Promise<Plan[]> {
  if (!declared || !core) return planRest().then(() => []);
  const installs = await findInstalls(planner);
  const choice = askedFor(declared, planner);
  const whole =
    choice &&
    (await planPackage(
      withMachineVersion(declared, installs, planner),
      choice,
      others.map(({ name }) => name),
      installs,
      planner,
    ));
  await planRest();
  const corePlans = planner.isSelected(core)
    ? [await planCore(withoutTakenNames(core, planner), installs, planner)]
    : [];
  if (whole) return [withBundledUses(whole, [...planner.plans.values(), ...corePlans]), ...corePlans];
  const reason = 'Name a target for it to check core and the collections that it ships.';
  return [...(declared.declaredAt.length > 0 ? [notCompared(declared, planner, reason)] : []), ...corePlans];
}

/** Under `collections:`, a collection's `user` takes the place of core's. */
function withoutTakenNames(core: Dependency, { plans }: Planner): Dependency {
  const taken = groupBy(
    [...plans.values()].flatMap(({ current }) => current.uses),
    ({ file }) => [file],
  );
  const isTaken = ({ file, line, type, name }: Use): boolean =>
    taken.get(file)?.some((use) => use.line === line && use.name === name && use.type === type) ?? false;
  const uses = core.scopes[0]?.uses.filter((use) => !isTaken(use)) ?? [];
  return { ...core, scopes: core.scopes.map((scope) => ({ ...scope, uses })) };
}
