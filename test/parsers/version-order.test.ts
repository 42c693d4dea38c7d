import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareVersions, isPrerelease, newestFirst, versionKey } from '../../parsers/version-order.ts';

const ASCENDING = [
  ['1.0.0-alpha', '1.0.0-alpha.1', '1.0.0-alpha.beta', '1.0.0-beta.2', '1.0.0-beta.11', '1.0.0-rc.1', '1.0.0'],
  ['2.5.0.dev1', '2.5.0a1.dev1', '2.5.0a1', '2.5.0b2', '2.5.0c1', '2.5.0rc2', '2.5.0', '2.5.0.post1', '1!0.1'],
  ['1.2.0', '1.10.0', '1.10.0.1', '1.15.0.pre.alpha', '1.15.0', 'Unreleased'],
  ['1.0', '1.001', '1.01', '1.02', '1.09', '1.1', '1.2', '1.10', '18.06.1', '18.09', '18.09.1', '18.10'],
  ['2023.9.1', '2023.10', '2024-01-05', '2024-11-01'],
];

test.each(ASCENDING)('orders %s before %s and the rest', (...versions) => {
  expect(newestFirst(versions, String)).toEqual(versions.toReversed());
});

test.each([
  ['1.2', 'v1.2.0'],
  ['2.0.0b1', '2.0.0-beta.1'],
  ['2024.01.05', '2024.1.5'],
  ['1.00', '1.0'],
  ['33.0.0+snapshot', '33.0.0'],
])('%s equals %s', (a, b) => {
  expect(compareVersions(a, b)).toBe(0);
  expect(versionKey(a)).toBe(versionKey(b));
});

test('gives 1.1 and 1.01 different keys', () => {
  expect(new Set(['1.1', '1.01', '1.001', '1.0.1', '1.10', '1.0'].map(versionKey)).size).toBe(6);
});

test('knows a pre-release', () => {
  expect(['1.0.0-next.3', '0.6c9', '1.0.post1', '1.0', 'Unreleased'].filter(isPrerelease)).toEqual([
    '1.0.0-next.3',
    '0.6c9',
  ]);
});

test('is a total order', () => {
  const version = fc.stringMatching(/^[12]\.[01](\.[01])?([-.]?(a|rc|dev|post|x)[12]?){0,2}$/);
  const sorted = fc.property(fc.array(version, { minLength: 3, maxLength: 6 }), (versions) => {
    const order = versions.toSorted(compareVersions);
    order.forEach((older, index) => {
      for (const newer of order.slice(index)) expect(compareVersions(older, newer)).toBeLessThanOrEqual(0);
    });
  });
  fc.assert(sorted, { seed: 1, numRuns: 300 });
});
