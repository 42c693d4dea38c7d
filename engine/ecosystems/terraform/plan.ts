/** Modules are planned first, since their versions decide what the providers and the platform are used for. */

import type { Dependency } from '../../../parsers/project/model.ts';
import { moduleAt, providerAt } from '../../../parsers/project/terraform/addresses.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { isUnconstrained } from '../../impact/current-version.ts';
import { askedFor, notCompared } from '../../impact/not-compared.ts';
import { planEach, planUpgrade, type Plan, type Planner } from '../../impact/plan.ts';
import { discover } from '../../sources/discover.ts';
import { loadSchemas } from './interface/readers.ts';
import { addInnerUses, contentsOf, readContents } from './modules/contents.ts';
import type { TerraformScan } from './scan.ts';

const FIRST_STABLE = '1.0.0';
const NOT_ASKED = 'Name a target for it to check backends, functions, provisioners and required_version.';

/** The other platform, or by its full name a provider or module that only the called modules may have. */
export function implied(typed: string, scan: TerraformScan): Dependency | undefined {
  const { otherPlatforms, remoteCalls } = scan;
  const platform = otherPlatforms.find(({ name }) => name === typed || name === `open${typed}`);
  // It is the project's own from now on, even with no use and no notes.
  if (platform) scan.dependencies.push(platform);
  if (platform || remoteCalls.length === 0 || !typed.includes('/')) return platform;
  const type = typed.split('/').length === 2 ? 'provider' : 'module';
  const { name, address } = type === 'provider' ? providerAt(typed) : moduleAt(typed);
  return { name, type, address, declaredAt: [], scopes: [] };
}

export async function plan({ dependencies, remoteCalls, roots }: TerraformScan, planner: Planner): Promise<Plan[]> {
  await loadSchemas(dependencies, planner);
  if (dependencies.length > 0) planner.copies.push(...(await discover(planner.root, planner.library.settings)));
  const modules = dependencies.filter(({ type, scopes }) => type === 'module' && scopes.length > 0);
  await planEach(modules, planner);

  const idle = dependencies.filter((each) => each.type === 'platform' && !askedFor(each, planner));
  const compared = dependencies.filter((each) => each.type !== 'module' && !idle.includes(each));
  const contents = Object.assign(contentsOf(planner), { roots, calls: remoteCalls });
  if (compared.some((each) => planner.isSelected(each))) await readContents(contents, planner);
  for (const dependency of compared) addInnerUses(contents, dependency);

  // A name that nothing turns out to have is a typo. The pipeline refuses a plan that has no uses and no notes.
  const met = new Set([...contents.found.keys(), ...contents.unread].map(({ name }) => name));
  const unknown = dependencies.filter(
    ({ type, name, scopes }) =>
      scopes.length === 0 && (type === 'module' ? !met.has(name) : contents.unread.length === 0),
  );
  await planEach(
    compared.filter((each) => !unknown.includes(each)),
    planner,
  );
  for (const each of [...idle, ...unknown]) planner.plans.set(each.name, notCompared(each, planner, NOT_ASKED));
  for (const [name, each] of planner.plans) if (isUndated(each)) planner.plans.set(name, await fromFirstStable(each));
  return [...planner.plans.values()];
}

function isUndated({ dependency, choice, current, diff, versions }: Plan): boolean {
  return (
    dependency.type === 'platform' &&
    current.assumed &&
    !choice.bump &&
    dependency.scopes.every(isUnconstrained) &&
    versions.includes(FIRST_STABLE) &&
    compareVersions(diff?.to ?? '0', FIRST_STABLE) > 0
  );
}

/** The years before would bury the rest. What they took away is found from any start. */
async function fromFirstStable({ dependency, planner, choice }: Plan): Promise<Plan> {
  const later = await planUpgrade(dependency, planner, { ...choice, from: FIRST_STABLE });
  const basis = 'assumed, as the project names no version';
  return { ...later, choice, current: { ...later.current, basis, assumed: true } };
}
