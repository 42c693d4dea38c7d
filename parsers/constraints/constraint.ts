/** Version constraints, read as each tool reads them. */

import { compareVersions, isPrerelease, oldestOf, releaseNumbers } from '../version-order.ts';

/** Terraform matches providers with one library, and modules and its own version with another. `python` is PEP 440. */
export type Dialect = 'collection' | 'provider' | 'module' | 'python';

interface Condition {
  operator: '=' | '!=' | '>' | '>=' | '<' | '<=';
  version: string;
}

/** All of its conditions must hold. With none, it allows any version. */
export type Constraint = Condition[];

/** How one tool reads constraints. */
export interface ConstraintRules {
  parse(text: string): Constraint | undefined;
  highestMatch(constraint: Constraint, versions: string[]): string | undefined;
}

const NUMBER = String.raw`\d+(?:\.\d+){0,2}(?:-[\w.-]+)?(?:\+[\w.-]+)?`;

const CONDITION: Readonly<Record<Dialect, RegExp>> = {
  // ansible-core refuses a space after an operator, but there is no doubt about what is meant.
  collection: new RegExp(String.raw`^(==|!=|>=|<=|[=<>]|)\s*(${NUMBER})$`),
  provider: new RegExp(String.raw`^(~>|!=|>=|<=|[=<>]|) ?(${NUMBER})$`),
  module: new RegExp(String.raw`^(~>|!=|>=|<=|[=<>]|)\s*v?(${NUMBER})$`),
  python: /^(~=|===?|!=|>=|<=|[<>])\s*v?(\d[\w.+!-]*\*?)$/,
};

/** Undefined where the tool would refuse the text. */
export function parseConstraint(dialect: Dialect, text: string): Constraint | undefined {
  const constraint: Constraint = [];
  for (const part of text.split(',').map((each) => each.trim())) {
    if (dialect === 'collection' && part === '*') continue;
    const [, operator, version] = CONDITION[dialect].exec(part) ?? [];
    if (operator === undefined || version === undefined) return undefined;
    constraint.push(...conditionsOf(dialect, operator, version));
  }
  return constraint;
}

function conditionsOf(dialect: Dialect, operator: string, version: string): Condition[] {
  const numbers = releaseNumbers(version);
  if (version.endsWith('.*')) return operator === '==' ? span(numbers.join('.'), numbers) : [];
  if (operator !== '~>' && operator !== '~=') {
    return [{ operator: /^=*$/.test(operator) ? '=' : (operator as Condition['operator']), version }];
  }
  if (numbers.length > 1) return span(version, numbers.slice(0, -1));
  return dialect === 'provider' ? span(version, numbers) : [{ operator: '>=', version }];
}

/** From `lowest` to the last version that starts with the `fixed` numbers. */
function span(lowest: string, fixed: readonly number[]): Condition[] {
  const next = fixed.with(-1, (fixed.at(-1) ?? 0) + 1);
  return [
    { operator: '>=', version: lowest },
    { operator: '<', version: next.join('.') },
  ];
}

/** By order alone: whether a pre-release may be chosen is for `highestMatch` to say. */
export function allows(constraint: Constraint, version: string): boolean {
  return constraint.every(({ operator, version: bound }) => {
    const order = compareVersions(version, bound);
    if (operator === '!=') return order !== 0;
    return operator.includes(order === 0 ? '=' : order < 0 ? '<' : '>');
  });
}

/** The one version that a constraint names with `=`, if the rest of it agrees. */
export function pinnedVersion(constraint: Constraint): string | undefined {
  const version = constraint.find(({ operator }) => operator === '=')?.version;
  return version !== undefined && allows(constraint, version) ? version : undefined;
}

/** The version that the tool would install. `versions` are newest first. */
export function highestMatch(dialect: Dialect, constraint: Constraint, versions: string[]): string | undefined {
  const pinned = pinnedVersion(constraint) !== undefined && (dialect !== 'module' || constraint.length === 1);
  const takesPrerelease = pinned || (dialect === 'collection' && versions.every(isPrerelease));
  return versions.find((version) => (takesPrerelease || !isPrerelease(version)) && allows(constraint, version));
}

export function versioningOf(dialect: Dialect): ConstraintRules {
  return {
    parse: (text) => parseConstraint(dialect, text),
    highestMatch: (constraint, versions) => highestMatch(dialect, constraint, versions),
  };
}

/** Whether the versions that a constraint allows are all, some or none at least `minimum`. */
export function meetsMinimum(constraint: Constraint, minimum: string): 'all' | 'some' | 'none' {
  if (floorsOf(constraint).some((version) => compareVersions(version, minimum) >= 0)) return 'all';
  return allows(ceilingsOf(constraint), minimum) ? 'some' : 'none';
}

/** The oldest version that it pins or starts from. */
export function lowestNamed(constraint: Constraint): string | undefined {
  return oldestOf(floorsOf(constraint));
}

/** The version after its first `>` or `>=`. */
export function lowerBound(constraint: Constraint): string | undefined {
  return constraint.find(({ operator }) => operator.startsWith('>'))?.version;
}

export function isImpossible(constraint: Constraint): boolean {
  return floorsOf(constraint).some((version) => !allows(ceilingsOf(constraint), version));
}

function floorsOf(constraint: Constraint): string[] {
  return constraint.filter(({ operator }) => ['=', '>', '>='].includes(operator)).map(({ version }) => version);
}

function ceilingsOf(constraint: Constraint): Constraint {
  return constraint.filter(({ operator }) => ['=', '<', '<='].includes(operator));
}
