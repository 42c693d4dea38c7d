/** The values of `version:`. A short version stands for all that start with it, so `1.2` is every 1.2.x. */

import { RelnotesError } from '../../parsers/errors.ts';
import { compareVersions, releaseNumbers } from '../../parsers/version-order.ts';

type VersionTest = (version: string) => boolean;

const COMPARISONS: ReadonlyMap<string, (order: number) => boolean> = new Map([
  ['>', (order: number) => order > 0],
  ['>=', (order: number) => order >= 0],
  ['<', (order: number) => order < 0],
  ['<=', (order: number) => order <= 0],
]);

const OPERATOR = /^([<>]=?|=?=?) ?(.*)$/;
const BOUND = /^v?\d[\w.+!-]*$/;

/** A version must meet every comparison, and be in any one of the plain versions and ranges. */
export function versionFilter(values: readonly string[]): VersionTest {
  const all: VersionTest[] = [];
  const any: VersionTest[] = [];
  for (const value of values) {
    const [, operator = '', rest = ''] = OPERATOR.exec(value) ?? [];
    const [low = '', high = low, ...extra] = rest.split('..');
    const isComparison = COMPARISONS.has(operator);
    if (extra.length > 0 || (isComparison && rest !== low)) throw badVersion(value);
    if (isComparison) {
      all.push(boundTest(operator, low, value));
    } else {
      any.push(rangeTest(low, high, value));
      if (low && high) any.push(rangeTest(high, low, value));
    }
  }
  return (version) =>
    version !== '' && all.every((test) => test(version)) && (any.length === 0 || any.some((test) => test(version)));
}

function rangeTest(low: string, high: string, value: string): VersionTest {
  const ends = [boundTest('>=', low, value), boundTest('<=', high, value)];
  return (version) => ends.every((test) => test(version));
}

function boundTest(operator: string, typed: string, value: string): VersionTest {
  const bound = typed.replace(/(?:\.[x*]?)+$|-$/, '');
  if (bound === '' || bound === 'v') return () => true;
  if (!BOUND.test(bound) && !'unreleased'.startsWith(bound)) throw badVersion(value);
  const prefix = /^v?[\d.]+$/.test(bound) ? releaseNumbers(bound) : undefined;
  return (version) => {
    const numbers = releaseNumbers(version);
    const within = numbers.length > 0 && prefix?.every((number, at) => number === (numbers[at] ?? 0));
    return COMPARISONS.get(operator)?.(within ? 0 : compareVersions(version, bound)) === true;
  };
}

function badVersion(value: string): RelnotesError {
  const examples = 'version:1.2, version:>=1.2, version:1.2..2.0 or version:unreleased';
  return new RelnotesError('usage', `"${value}" is not a version or a range. Write it as ${examples}.`);
}
