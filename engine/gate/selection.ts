/** Which dependencies `only` and `base` leave to check. */

import type { Dependency } from '../../parsers/project/model.ts';
import { exactVersion } from '../impact/current-version.ts';
import type { Ecosystem } from '../impact/ecosystem.ts';
import { typeOf, type Choice, type Plan } from '../impact/plan.ts';
import type { BaseComparison } from './base.ts';

export interface Selection {
  /** By `only` alone. */
  isAsked(dependency: Dependency): boolean;
  /** It is asked for, or sets the version of one that is. */
  concerns(dependency: Dependency): boolean;
  isSelected(dependency: Dependency): boolean;
  /** One that was selected along with another may turn out to keep its version. */
  isReported(plan: Plan): boolean;
}

export function selectionOf(
  dependencies: Dependency[],
  ecosystem: Ecosystem,
  choices: ReadonlyMap<string, Choice>,
  only: string[] | undefined,
  base: BaseComparison | undefined,
): Selection {
  const withFollowers = (names: string[]): Selection['isAsked'] => {
    const leaders = dependencies.filter(({ name }) => names.includes(name));
    return (each) => names.includes(each.name) || leaders.some((one) => typeOf(one, ecosystem).setsVersionOf?.(each));
  };
  // A version that the user chooses is a change too.
  const changed = [...choices].flatMap(([name, { bump, from, to }]) => (bump || from || to ? name : []));
  const isAsked = only ? withFollowers(only) : () => true;
  const mayFollow = withFollowers(changed);
  const isChanged = (dependency: Dependency): boolean =>
    !base || changed.includes(dependency.name) || (mayFollow(dependency) && !isPinned(dependency, ecosystem));
  // What sets the version of a dependency that was asked for is a part of the answer.
  const named = dependencies.filter(({ name }) => only?.includes(name));
  const isLeader = (dependency: Dependency): boolean =>
    named.some((each) => typeOf(dependency, ecosystem).setsVersionOf?.(each));
  const concerns = (dependency: Dependency): boolean => isAsked(dependency) || isLeader(dependency);
  const isSelected = (dependency: Dependency): boolean => concerns(dependency) && isChanged(dependency);
  return {
    isAsked,
    concerns,
    isSelected,
    isReported({ dependency, diff, notCompared }) {
      if (!isSelected(dependency)) return false;
      if (notCompared) return base ? changed.includes(dependency.name) : isAsked(dependency);
      return !base || changed.includes(dependency.name) || !diff || diff.from !== diff.to;
    },
  };
}

/** The only one of its type, such as ansible-core. A project needs it without declaring or using anything of it. */
export function isTool({ name, type }: Dependency): boolean {
  return name === type;
}

/** Its own pin outranks whatever else would set its version. */
export function isPinned(dependency: Dependency, ecosystem: Ecosystem): boolean {
  const { versioning } = typeOf(dependency, ecosystem);
  return dependency.scopes.every((scope) => exactVersion({ ...scope, installed: undefined }, versioning) !== undefined);
}
