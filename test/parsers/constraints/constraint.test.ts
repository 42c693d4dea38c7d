import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  allows,
  highestMatch,
  meetsMinimum,
  parseConstraint,
  type Dialect,
} from '../../../parsers/constraints/constraint.ts';

const VERSIONS = ['3.0.0-rc.1', '2.1.0', '2.0.0', '2.0.0-a1', '1.20.0', '1.5.1', '1.5.0', '1.2.9', '1.2.0', '0.9.0'];

test.each<[Dialect, string, string | undefined]>([
  ['collection', '*', '2.1.0'],
  ['collection', '1.5', '1.5.0'],
  ['collection', '>=1.0.0,<2.0.0', '1.20.0'],
  ['collection', '>= 1.0.0, < 2.0.0, != 1.20.0', '1.5.1'],
  ['collection', '==2.0.0-a1', '2.0.0-a1'],
  ['collection', '>=3.0.0-a1', undefined],
  ['provider', '~> 1.6', '1.20.0'],
  ['provider', '~> 1.2.3', '1.2.9'],
  ['provider', '~> 0.2', '0.9.0'],
  ['provider', '~> 1', '1.20.0'],
  ['provider', '<= 1.2', '1.2.0'],
  ['provider', '= 3.0.0-rc.1, > 2.0', '3.0.0-rc.1'],
  ['module', '~> 1', '2.1.0'],
  ['module', '>=  v1.2, < 2', '1.20.0'],
  ['module', '3.0.0-rc.1', '3.0.0-rc.1'],
  ['module', '= 3.0.0-rc.1, > 2.0', undefined],
  ['python', '~=1.5.0', '1.5.1'],
  ['python', '==1.2.*', '1.2.9'],
])('for a %s, %s takes %s', (dialect, text, expected) => {
  expect(highestMatch(dialect, parseConstraint(dialect, text)!, VERSIONS)).toBe(expected);
});

test.each<[Dialect, string]>([
  ['collection', '1.*'],
  ['collection', '~=1.0'],
  ['collection', '^1.0.0'],
  ['collection', 'v1.5.0'],
  ['collection', 'latest'],
  ['collection', ''],
  ['provider', 'v1.2.3'],
  ['provider', '>=  1.2'],
  ['module', '1.0 || 2.0'],
])('a %s refuses "%s"', (dialect, text) => {
  expect(parseConstraint(dialect, text)).toBeUndefined();
});

test('a collection with no stable release takes a pre-release', () => {
  expect(highestMatch('collection', [], ['1.0.0-b2', '1.0.0-b1'])).toBe('1.0.0-b2');
});

test.each([
  ['>= 0.10.4', 'some'],
  ['~> 0.11.0', 'none'],
  ['>= 0.12, < 2', 'all'],
  ['0.11.14', 'none'],
])('of the versions that %s allows, %s reach 0.12', (text, expected) => {
  expect(meetsMinimum(parseConstraint('module', text)!, '0.12')).toBe(expected);
});

test('~> allows just the later versions that share all but its last number', () => {
  const numbers = (length: number) => fc.array(fc.nat(3), { minLength: length, maxLength: length });
  const property = fc.property(fc.oneof(numbers(2), numbers(3)), numbers(3), (bound, version) => {
    const last = bound.length - 1;
    const expected =
      bound.slice(0, last).every((number, index) => number === version[index]) && version[last]! >= bound[last]!;
    expect(allows(parseConstraint('provider', `~> ${bound.join('.')}`)!, version.join('.'))).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
