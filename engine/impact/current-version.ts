/** Which version of a dependency a project has now, and how that is known. */

import { lowestNamed, pinnedVersion, type Constraint } from '../../parsers/constraints/constraint.ts';
import type { Dependency, Scope, Use } from '../../parsers/project/model.ts';
import { rememberingLast } from '../../parsers/remember.ts';
import { compareVersions, isPrerelease, newestFirst, oldestOf } from '../../parsers/version-order.ts';
import type { CurrentUse } from './change.ts';
import type { Versioning } from './ecosystem.ts';

export interface Current {
  /** The oldest, where the parts of a project differ. Null where it cannot be told, and `basis` then says why. */
  version: string | null;
  basis: string;
  /** Nothing holds the project back from the target, so `version` is only the lowest that it may have been written for. */
  assumed: boolean;
  uses: CurrentUse[];
}

type Resolved = Pick<Current, 'version' | 'basis'> & { assumed?: true };

const TAG = /^(?:[\w-]*?[-/])??v?(\d+(?:\.\d+)+(?:-[\w.]+)?)$/;

/** A use that has not changed is the same object at the next save, so what is kept by it serves again. */
const currentUse = rememberingLast((use: Use, since: string, assumed?: true): CurrentUse => ({
  ...use,
  since,
  assumed,
}));

/** `versions` are those that exist, newest first. `chosen` is the user's own word on it. */
export function currentVersion(
  dependency: Dependency,
  versioning: Versioning,
  versions: string[],
  chosen: string | undefined,
  target?: string,
): Current {
  const resolved = dependency.scopes.map((scope): Resolved & { scope: Scope } => ({
    scope,
    ...(chosen === undefined ? resolve(versioning, scope, versions, target) : { version: chosen, basis: 'chosen' }),
  }));
  // A part with no constraint of its own is unlikely to be ahead of the rest, or behind it.
  const bound = resolved.filter(({ scope }) => !isUnconstrained(scope));
  const known = newestFirst(
    (bound.length > 0 ? bound : resolved).filter(({ version }) => version !== null),
    ({ version }) => version ?? '',
  );
  const oldest: Resolved = known.at(-1) ?? bound[0] ?? resolved[0] ?? { version: null, basis: 'not declared' };

  // A module that several roots call counts at the oldest of their versions, as does one whose version is unknown.
  const since = new Map<Use, Resolved>();
  for (const part of [...known, ...resolved.filter((each) => !known.includes(each))]) {
    const version = known.includes(part) ? part : oldest;
    for (const use of part.scope.uses) since.set(use, version);
  }
  const highest = known[0]?.version ?? oldest.version;
  return {
    version: oldest.version,
    basis:
      highest === oldest.version ? oldest.basis : `${oldest.basis}; other parts of the project have up to ${highest}`,
    assumed: oldest.assumed === true,
    uses: Array.from(since, ([use, { version, assumed }]) => currentUse(use, version ?? '0', assumed)),
  };
}

/** The newest version that every part of the project allows, or else the oldest of what each allows. */
export function newestAllowed(dependency: Dependency, versioning: Versioning, versions: string[]): string | null {
  const allowed = dependency.scopes.flatMap(({ constraints, ref }) => {
    if (ref !== undefined) return TAG.exec(ref)?.[1] ?? [];
    const constraint = parseConstraints(versioning, constraints);
    return (constraint && (versioning.highestMatch(constraint, versions) ?? pinnedVersion(constraint))) ?? [];
  });
  return oldestOf(allowed) ?? null;
}

/** The one version that a lock, an installed copy, a tag or a pin names. */
export function exactVersion(scope: Scope, versioning: Versioning): string | undefined {
  return resolve(versioning, scope, []).version ?? undefined;
}

/** What a fresh install would take. Where no known version fits, the notes end too early, and its floor shows that. */
export function resolvedTarget({ constraints }: Scope, versioning: Versioning, versions: string[]): string | undefined {
  const constraint = parseConstraints(versioning, constraints) ?? [];
  return versioning.highestMatch(constraint, versions) ?? lowestNamed(constraint);
}

/** As written, each once. */
export function constraintText({ scopes }: Dependency): string | null {
  const texts = scopes.map(({ constraints, ref }) => ref ?? [...new Set(constraints)].join(', '));
  return [...new Set(texts)].filter((text) => text !== '').join('; ') || null;
}

export function isUnconstrained({ constraints, ref, installed }: Scope): boolean {
  return constraints.length === 0 && ref === undefined && installed === undefined;
}

export function parseConstraints(versioning: Versioning, texts: string[]): Constraint | undefined {
  const parsed = texts.map((text) => versioning.parse(text));
  return parsed.every((each) => each !== undefined) ? parsed.flat() : undefined;
}

function resolve(
  versioning: Versioning,
  { installed, ref, constraints }: Scope,
  versions: string[],
  target?: string,
): Resolved {
  const installedVersion = installed && TAG.exec(installed.version)?.[1];
  if (installed && installedVersion) return { version: installedVersion, basis: installed.basis };
  if (ref !== undefined) {
    const version = TAG.exec(ref)?.[1];
    return version
      ? { version, basis: `pinned to ${ref}` }
      : { version: null, basis: `${ref} is a branch or commit, not a version` };
  }

  const texts = [...new Set(constraints)];
  const constraint = parseConstraints(versioning, texts);
  const written = texts.join(', ');
  if (!constraint) return { version: null, basis: 'its constraint is not valid' };
  const pinned = pinnedVersion(constraint);
  if (pinned)
    return { version: versions.find((version) => compareVersions(version, pinned) === 0) ?? pinned, basis: 'pinned' };

  const lacking = versioning.notLocked;
  const match = versioning.highestMatch(constraint, versions);
  if (match && compareVersions(match, target ?? match) < 0)
    return { version: match, basis: `highest match of ${written}, as ${lacking}` };
  const floor = lowestNamed(constraint);
  if (match) {
    // What a fresh install would take says nothing of what the project was written for.
    const allowed =
      versions.findLast((version) => versioning.highestMatch(constraint, [version]) && !isPrerelease(version)) ?? match;
    const lowest =
      floor !== undefined && allowed === versions.at(-1) && compareVersions(floor, allowed) < 0 ? floor : allowed;
    const what = written ? `the lowest that ${written} allows` : 'the oldest known, with no constraint';
    return { version: lowest, assumed: true, basis: `${what}, as ${lacking}` };
  }
  if (versions.length === 0) return { version: null, basis: `${lacking}, and no list of versions` };
  // The notes do not go back that far, or two files disagree. The oldest reading hides the least.
  return {
    version: floor ?? null,
    basis: `${floor ? 'the lowest named, as ' : ''}no known version matches ${written}`,
  };
}

/** How far back the notes must reach, before any list of versions is known. Undefined for all the way. */
export function earliestNeeded(dependency: Dependency, versioning: Versioning): string | undefined {
  const lowest = dependency.scopes.map(
    (scope) =>
      resolve(versioning, scope, []).version ?? lowestNamed(parseConstraints(versioning, scope.constraints) ?? []),
  );
  return lowest.every((each) => each !== undefined) ? oldestOf(lowest) : undefined;
}
