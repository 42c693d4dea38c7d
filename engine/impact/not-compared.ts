/** A platform is compared only where somebody asks for its upgrade. */

import type { Dependency } from '../../parsers/project/model.ts';
import { currentVersion } from './current-version.ts';
import { typeOf, type Choice, type Plan, type Planner } from './plan.ts';

/** Undefined unless the user names it, or its version has changed since the git base. */
export function askedFor({ name }: Dependency, { choices, request }: Planner): Choice | undefined {
  return choices.get(name) ?? (request.only?.some((each) => each.toLowerCase() === name) ? {} : undefined);
}

/** `reason` is a sentence. */
export function notCompared(dependency: Dependency, planner: Planner, reason: string): Plan {
  const type = typeOf(dependency, planner.ecosystem);
  const current = currentVersion(dependency, type.versioning, [], undefined);
  return { dependency, type, choice: {}, planner, versions: [], current, notCompared: reason };
}
