/** Core's range: the user's choice, or what the package ships. */

import type { Dependency } from '../../../../parsers/project/model.ts';
import { currentVersion } from '../../../impact/current-version.ts';
import { askedFor, notCompared } from '../../../impact/not-compared.ts';
import { typeOf, type Plan, type Planner } from '../../../impact/plan.ts';
import { CORE_NAME, fileSources, type Installs } from '../package/installs.ts';
import { planWithInstalls, withFiles, withMachineVersion } from '../package/plans.ts';
import { packageUpgrade, planMember } from '../package/upgrade.ts';

/** Core is compared only when it, or the package, is asked for. */
export async function planCore(declared: Dependency, installs: Installs, planner: Planner): Promise<Plan> {
  const choice = askedFor(declared, planner);
  const upgrade = packageUpgrade(planner);
  const shipped = await upgrade?.bundles.shipped(upgrade.diff.to, CORE_NAME);
  if (upgrade && shipped !== undefined && choice?.to === undefined && !choice?.bump) {
    // The package decides core's minor version, so a pin of core moves with it.
    const scopes = declared.scopes.map((scope) => ({ ...scope, uses: [] }));
    const pinned = currentVersion(
      { ...declared, scopes },
      typeOf(declared, planner.ecosystem).versioning,
      [],
      undefined,
    );
    const isPinned = choice?.from === undefined && upgrade.plan.choice.from === undefined && pinned.version !== null;
    const plan = await planMember(
      declared,
      { ...choice, from: isPinned ? (pinned.version ?? undefined) : choice?.from, to: shipped },
      upgrade,
    );
    return isPinned ? { ...plan, current: { ...plan.current, basis: pinned.basis } } : plan;
  }
  const dependency = withMachineVersion(declared, installs, planner);
  if (!choice)
    return notCompared(
      dependency,
      planner,
      'Name a target for ansible or ansible-core to check its modules, settings and language.',
    );
  const from = choice.from ?? (choice.bump ? undefined : await upgrade?.bundles.shipped(upgrade.diff.from, CORE_NAME));
  const plan = await planWithInstalls(dependency, { ...choice, from }, installs, planner);
  return withFiles(plan, await fileSources(CORE_NAME, installs, planner));
}
