/** Which parts of a project have another version of a dependency than they had at the git base. */

import { allows, isImpossible } from '../../parsers/constraints/constraint.ts';
import { groupBy, type Group } from '../../parsers/grouping.ts';
import type { Dependency, Scope } from '../../parsers/project/model.ts';
import { compareVersions, newestFirst } from '../../parsers/version-order.ts';
import { exactVersion, isUnconstrained, parseConstraints } from '../impact/current-version.ts';
import type { Versioning } from '../impact/ecosystem.ts';

/** The scopes of one dependency that have gone to the same version. */
export interface Bump {
  /** Each with its version at the base, and the uses that it has now. */
  before: Scope[];
  after: Scope;
  /** Absent where `after` is a range. */
  version?: string;
  /** The base has no such scopes, so there is only a target to check. */
  isNew: boolean;
  /** Why an end of the range cannot be told, as sentences. */
  problems: { end: 'from' | 'to'; text: string }[];
}

interface Pair {
  before?: Scope;
  after: Scope;
  /** The dependency that these uses had at the base. */
  movedFrom?: string;
}

const UNBOUND: Scope = { constraints: [], uses: [] };

/** `base` and `head` are all the dependencies of its ecosystem. The highest target comes first. */
export function bumpsOf(
  dependency: Dependency,
  base: Dependency[],
  head: Dependency[],
  versioning: Versioning,
): Bump[] {
  const old = base.find(({ name }) => name === dependency.name);
  const isOtherSource = old !== undefined && old.address !== dependency.address;
  const pairs = pairScopes(old?.scopes ?? [], dependency.scopes, versioning).flatMap(({ before, after }): Pair[] => {
    if (before) {
      const pair = inForce(before, after, versioning);
      return isOtherSource || !isSame(pair.before, pair.after, versioning) ? [pair] : [];
    }
    const added = inForce(UNBOUND, after, versioning).after;
    const movedFrom = formerOwner(dependency, after, base, head);
    if (movedFrom !== undefined) return [{ after: added, movedFrom }];
    // One more root or call at a version that the project had already is no change of version.
    const isKnown = old?.scopes.some((each) => isSame(each, added, versioning));
    return isKnown || isUnconstrained(added) ? [] : [{ after: added }];
  });
  const groups = groupBy(pairs, ({ before, after, movedFrom }) => [
    `${!before} ${movedFrom} ${describe(after, versioning)}`,
  ]);
  const bumps = Array.from(groups.values(), (same) => bumpOf(same, versioning));
  return newestFirst(bumps, ({ version }) => version ?? '0');
}

function bumpOf(same: Group<Pair>, versioning: Versioning): Bump {
  const [{ before, after, movedFrom }] = same;
  const version = exactVersion(after, versioning);
  const problems: Bump['problems'] = [];
  if (version === undefined && (after.ref !== undefined || !parseConstraints(versioning, after.constraints))) {
    const cause = after.ref === undefined ? 'its constraint is not valid' : `${after.ref} is a branch or commit`;
    problems.push({ end: 'to', text: `Its new version is not known: ${cause}. Choose the version to check.` });
  }
  if (movedFrom !== undefined) {
    const text = `It takes the place of ${movedFrom}, whose versions may be other ones. Choose the version to start from.`;
    problems.push({ end: 'from', text });
  }
  return {
    before: same.map((pair) => ({ ...(pair.before ?? (movedFrom ? UNBOUND : pair.after)), uses: pair.after.uses })),
    after,
    version,
    isNew: !before,
    problems,
  };
}

/** By key. A root or call that was renamed gets a scope that is gone: one of its own version, or else the oldest. */
function pairScopes(base: Scope[], head: Scope[], versioning: Versioning): Pair[] {
  const left = new Set(base);
  const take = (fits: (before: Scope) => boolean): Scope | undefined => {
    const found = [...left].find(fits);
    if (found) left.delete(found);
    return found;
  };
  const pairs = head.map((after): Pair => ({ after, before: take((before) => keyOf(before) === keyOf(after)) }));
  const renamed = pairs.filter(({ before }) => !before);
  for (const pair of renamed) pair.before = take((before) => isSame(before, pair.after, versioning));
  const oldest = newestFirst([...left], (scope) => exactVersion(scope, versioning) ?? '0').at(-1);
  // Where more of them have a version than had it before, any of those may be the one that changed.
  const gained = renamed.filter(({ before }) => !before);
  for (const pair of oldest ? renamed : [])
    if (gained.some(({ after }) => isSame(after, pair.after, versioning))) pair.before = oldest;
  return pairs;
}

function keyOf({ key, uses }: Scope): string {
  return key ?? keysOfUses(uses).join();
}

function keysOfUses(uses: Scope['uses']): string[] {
  return uses.map(({ file, type, name }) => `${file} ${type} ${name}`);
}

/** The dependency that had this very scope at the base, under another name: a fork, or the same module in git. */
function formerOwner(
  { name, type }: Dependency,
  scope: Scope,
  base: Dependency[],
  head: Dependency[],
): string | undefined {
  const own = new Set(keysOfUses(scope.uses));
  const hasUses = ({ scopes }: Dependency): boolean =>
    scopes.some(({ uses }) => keysOfUses(uses).some((key) => own.has(key)));
  const isKept = (other: string): boolean => head.some((each) => each.name === other && hasUses(each));
  return base.find((each) => each.type === type && each.name !== name && hasUses(each) && !isKept(each.name))?.name;
}

/** Leaves of two scopes only what says which version each has, so that nothing stale hides a change. */
function inForce(base: Scope, head: Scope, versioning: Versioning): Required<Omit<Pair, 'movedFrom'>> {
  const isRedeclared = declaration(base, versioning) !== declaration(head, versioning);
  const settle = (scope: Scope, other: Scope): Scope => {
    // Where two files disagree, the one that was edited is the change.
    const edited = without(scope.constraints, other.constraints);
    const isSplit = isImpossible(parseConstraints(versioning, scope.constraints) ?? []) && edited.length > 0;
    const constraints = isSplit ? edited : scope.constraints;
    const isRefKept = scope.ref === other.ref && isRedeclared;
    return { ...scope, constraints, ref: isRefKept ? undefined : scope.ref };
  };
  const [before, after] = [settle(base, head), settle(head, base)];
  // A lock file that only one end has changes nothing by itself. A copy that only the work tree has is not in git.
  if (!base.installed) after.installed = isRedeclared ? lockOf(after) : undefined;
  const isStale = (scope: Scope): boolean => !fitsDeclaration(scope, versioning);
  const isLockChanged = base.installed?.version !== head.installed?.version;
  if (isStale(after) && (isRedeclared || !isLockChanged)) after.installed = undefined;
  if (isStale(before) && !isRedeclared && !isLockChanged) before.installed = undefined;
  return { before, after };
}

function lockOf({ installed }: Scope): Scope['installed'] {
  return installed?.folder === undefined ? installed : undefined;
}

function fitsDeclaration(scope: Scope, versioning: Versioning): boolean {
  const installed = exactVersion({ ...UNBOUND, installed: scope.installed }, versioning);
  if (installed === undefined) return false;
  if (scope.ref === undefined) {
    const constraint = parseConstraints(versioning, scope.constraints);
    return constraint !== undefined && allows(constraint, installed);
  }
  const tag = exactVersion({ ...UNBOUND, ref: scope.ref }, versioning);
  return tag !== undefined && compareVersions(tag, installed) === 0;
}

/** Each of `others` takes out one of `texts`. */
function without(texts: string[], others: string[]): string[] {
  const left = [...texts];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

function isSame(a: Scope, b: Scope, versioning: Versioning): boolean {
  const [one, other] = [exactVersion(a, versioning), exactVersion(b, versioning)];
  if (one !== undefined && other !== undefined) return compareVersions(one, other) === 0;
  return describe(a, versioning) === describe(b, versioning);
}

function describe(scope: Scope, versioning: Versioning): string {
  return exactVersion(scope, versioning) ?? declaration(scope, versioning);
}

/** The same for two spellings of one constraint. Files that disagree count each by itself. */
function declaration({ ref, constraints }: Scope, versioning: Versioning): string {
  const constraint = parseConstraints(versioning, constraints);
  const parts = constraint?.map(({ operator, version }) => operator + version) ?? constraints;
  return JSON.stringify([ref, (isImpossible(constraint ?? []) ? parts : [...new Set(parts)]).toSorted()]);
}
