import { allows, parseConstraint } from '../../../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../../../parsers/project/model.ts';
import { isHidden } from '../../../../parsers/project/paths.ts';
import type { Discovered } from '../../../api.ts';
import { planEach, type Planner } from '../../../impact/plan.ts';
import { planBundled } from './upgrade.ts';

/** As `planEach`, but the package's upgrade, or else an installed copy, has its say on each version. */
export async function planCollections(dependencies: Dependency[], planner: Planner): Promise<void> {
  const others: Dependency[] = [];
  for (const dependency of dependencies) {
    const plan = planner.isSelected(dependency) ? await planBundled(withoutHiddenPins(dependency), planner) : undefined;
    if (plan) planner.plans.set(dependency.name, plan);
    else others.push(withInstalled(dependency, planner.copies));
  }
  await planEach(others, planner);
}

/** What only a hidden folder such as `.devcontainer` requires may not be installed where the playbooks run. */
function withoutHiddenPins(dependency: Dependency): Dependency {
  const { declaredAt, scopes } = dependency;
  if (declaredAt.length === 0 || !declaredAt.every(({ file }) => isHidden(file))) return dependency;
  return {
    ...dependency,
    declaredAt: [],
    scopes: scopes.map((scope) => ({ ...scope, constraints: [], ref: undefined })),
  };
}

/** Ansible keeps an installed collection that fits, so that is the current version. */
function withInstalled(dependency: Dependency, copies: Discovered[]): Dependency {
  if (dependency.type !== 'collection') return dependency;
  const scopes = dependency.scopes.map((scope) => {
    const constraint = scope.constraints.flatMap((text) => parseConstraint('collection', text) ?? []);
    const copy = copies.find(({ name }) => name === dependency.name);
    if (scope.installed || scope.ref || !copy?.version || !allows(constraint, copy.version)) return scope;
    return { ...scope, installed: { version: copy.version, basis: `installed in ${copy.address}` } };
  });
  return { ...dependency, scopes };
}
