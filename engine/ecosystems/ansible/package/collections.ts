import type { Dependency } from '../../../../parsers/project/model.ts';
import { planEach, type Planner } from '../../../impact/plan.ts';
import { withInstalled } from '../installed.ts';
import { planBundled } from './upgrade.ts';

/** As `planEach`, but the package's upgrade, or else an installed copy, has its say on each version. */
export async function planCollections(dependencies: Dependency[], planner: Planner): Promise<void> {
  const others: Dependency[] = [];
  for (const dependency of dependencies) {
    const plan = planner.isSelected(dependency) ? await planBundled(dependency, planner) : undefined;
    if (plan) planner.plans.set(dependency.name, plan);
    else others.push(withInstalled(dependency, planner.copies));
  }
  await planEach(others, planner);
}
