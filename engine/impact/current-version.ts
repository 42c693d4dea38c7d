/** Which version of a dependency a project has now, and how that is known. */

import { pinnedVersion, type Constraint } from '../../parsers/constraints/constraint.ts';
import type { Dependency, Scope, Use } from '../../parsers/project/model.ts';
import { compareVersions, newestFirst } from '../../parsers/version-order.ts';
import type { CurrentUse } from './change.ts';
import type { Versioning } from './ecosystem.ts';

export interface Current {
  /** The oldest, where the parts of a project differ. Null where it cannot be told, and `basis` then says why. */
  version: string | null;
  basis: string;
  /** Nothing holds the project back from the newest version, so what it was written for is unknown. */
  assumed: boolean;
  uses: CurrentUse[];
}

type Resolved = Pick<Current, 'version' | 'basis'> & { matched?: true };

const TAG = /^(?:[\w-]*?[-/])??v?(\d+(?:\.\d+)+(?:-[\w.]+)?)$/;

/** `versions` are those that exist, newest first. `chosen` is the user's own word on it. */
export function currentVersion(
  dependency: Dependency,
  versioning: Versioning,
  versions: string[],
  chosen: string | undefined,
): Current {
  const resolved = dependency.scopes.map((scope) => ({
    scope,
    ...(chosen === undefined ? resolve(versioning, scope, versions) : { version: chosen, basis: 'chosen' }),
  }));
  const known = newestFirst(
    resolved.filter(({ version }) => version !== null),
    ({ version }) => version ?? '',
  );
  const oldest: Resolved = known.at(-1) ?? resolved[0] ?? { version: null, basis: 'not declared' };

  // A module that several roots call counts at the oldest of their versions, as does one whose version is unknown.
  // So does one with no constraint of its own, which is unlikely to be ahead of the rest.
  const since = new Map<Use, string>();
  for (const { scope, version } of [...known, ...resolved.filter((each) => each.version === null)]) {
    for (const use of scope.uses) since.set(use, (isFree(scope) ? null : version) ?? oldest.version ?? '0');
  }
  const highest = known.find(({ scope }) => !isFree(scope))?.version ?? oldest.version;
  return {
    version: oldest.version,
    basis:
      highest === oldest.version ? oldest.basis : `${oldest.basis}; other parts of the project have up to ${highest}`,
    assumed: oldest.matched === true && oldest.version === versioning.highestMatch([], versions),
    uses: Array.from(since, ([use, version]) => ({ ...use, since: version })),
  };
}

/** The newest version that every part of the project allows, or else the oldest of what each allows. */
export function newestAllowed(dependency: Dependency, versioning: Versioning, versions: string[]): string | null {
  const allowed = dependency.scopes.flatMap(({ constraints, ref }) => {
    if (ref !== undefined) return TAG.exec(ref)?.[1] ?? [];
    const constraint = joined(versioning, constraints);
    return (constraint && (versioning.highestMatch(constraint, versions) ?? pinnedVersion(constraint))) ?? [];
  });
  return newestFirst(allowed, (version) => version).at(-1) ?? null;
}

/** As written, each once. */
export function constraintText({ scopes }: Dependency): string | null {
  const texts = scopes.map(({ constraints, ref }) => ref ?? [...new Set(constraints)].join(', '));
  return [...new Set(texts)].filter((text) => text !== '').join('; ') || null;
}

function isFree({ constraints, ref, installed }: Scope): boolean {
  return constraints.length === 0 && ref === undefined && installed === undefined;
}

function joined(versioning: Versioning, texts: string[]): Constraint | undefined {
  const parsed = texts.map((text) => versioning.parse(text));
  return parsed.every((each) => each !== undefined) ? parsed.flat() : undefined;
}

function resolve(versioning: Versioning, { installed, ref, constraints }: Scope, versions: string[]): Resolved {
  const installedVersion = installed && TAG.exec(installed.version)?.[1];
  if (installed && installedVersion) return { version: installedVersion, basis: installed.basis };
  if (ref !== undefined) {
    const version = TAG.exec(ref)?.[1];
    return version
      ? { version, basis: `pinned to ${ref}` }
      : { version: null, basis: `${ref} is a branch or commit, not a version` };
  }

  const texts = [...new Set(constraints)];
  const constraint = joined(versioning, texts);
  const written = texts.join(', ');
  if (!constraint) return { version: null, basis: `"${written}" is not a valid constraint` };
  const pinned = pinnedVersion(constraint);
  if (pinned)
    return { version: versions.find((version) => compareVersions(version, pinned) === 0) ?? pinned, basis: 'pinned' };

  const lacking = versioning.notLocked;
  const match = versioning.highestMatch(constraint, versions);
  if (match)
    return {
      version: match,
      matched: true,
      basis: `${written ? `highest match of ${written}` : 'the newest, with no constraint'}, as ${lacking}`,
    };
  if (versions.length === 0) return { version: null, basis: `${lacking}, and no list of versions` };

  // The notes do not go back that far, or two files disagree. The oldest reading hides the least.
  const floors = constraint.filter(({ operator }) => ['=', '>', '>='].includes(operator));
  const lowest = newestFirst(floors, ({ version }) => version).at(-1)?.version ?? null;
  return { version: lowest, basis: `${lowest ? 'the lowest named, as ' : ''}no known version matches ${written}` };
}
