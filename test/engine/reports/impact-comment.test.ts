import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Level } from '../../../engine/api.ts';
import { impactComment } from '../../../engine/reports/impact-comment.ts';
import { dependencyOf, findingOf, impactOf } from './samples.ts';

const LEVELS: Level[] = ['affected', 'check', 'general'];

/** The lesser findings come first, and are spread over the dependencies. */
function reportOf(counts: number[], words: string, dependencyCount = 3, places = 1) {
  const uses = Array.from({ length: places }, (_, index) => ({
    file: 'site.yml',
    line: index + 1,
    code: 'disk',
    key: '',
  }));
  const all = LEVELS.flatMap((level, at) =>
    Array.from({ length: counts[at]! }, (_, index) => findingOf({ id: `${level}${index}x`, level, text: words, uses })),
  ).reverse();
  const dependencies = Array.from({ length: dependencyCount }, (_, at) =>
    dependencyOf({ name: `acme.n${at}`, findings: all.filter((_finding, index) => index % dependencyCount === at) }),
  );
  return impactOf(dependencies);
}

test('leads with the verdict and a table, and folds the findings', () => {
  const text = impactComment(reportOf([1, 2, 0], 'Gone.', 1), {});
  expect(text).toMatch(/^# .*\n\n\*\*1 affected, 2 to check\. The check is complete\.\*\*\n\n\| Dependency /);
  expect(text).toMatch(
    /<details open><summary>Affected: 1 finding<.*id affected0x.*<details><summary>Check: 2 findings</s,
  );
  expect(text).not.toContain('Shortened');
});

test('with nothing bumped, it says so', () => {
  const base = { ref: 'main', commit: 'abc', unchanged: ['acme.cloud'], unpinned: [], removed: [] };
  expect(impactComment({ ...impactOf([]), base }, {})).toContain('**No dependency changed version since main.**');
});

test('always fits a comment, counts what it leaves out, and drops no finding before a lesser one', () => {
  const count = fc.oneof(fc.nat(5), fc.nat(400));
  const words = fc.tuple(fc.constantFrom('word ', 'größe 😀 ', '*_`@a '), fc.integer({ min: 1, max: 80 }));
  fc.assert(
    fc.property(
      fc.tuple(count, count, count),
      words,
      fc.constantFrom(1, 4, 150),
      fc.nat(8),
      (counts, [word, times], dependencies, places) => {
        const text = impactComment(reportOf(counts, word.repeat(times), dependencies, places), {});
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_536);
        expect(text.split('<details').length).toBe(text.split('</details>').length);
        const listed = LEVELS.map((level) => text.split(` id ${level}`).length - 1);
        const leftOut = /Left out: [\d,]+ more \((.*?)\)/.exec(text)?.[1] ?? '';
        for (const [at, level] of LEVELS.entries()) {
          const missing = Number(new RegExp(`(\\d+) ${level}`).exec(leftOut)?.[1] ?? 0);
          expect(listed[at]! + missing).toBe(counts[at]);
          expect(missing > 0 && listed.slice(at + 1).some(Boolean)).toBe(false);
        }
      },
    ),
    { seed: 1, numRuns: 15 },
  );
});

test('thousands of unread files leave room for the findings', () => {
  const unreadFiles = Array.from({ length: 3000 }, (_, index) => ({ file: `${index}.yml`, reason: 'Not valid YAML.' }));
  const text = impactComment({ ...reportOf([2, 0, 0], 'Gone.'), complete: false, unreadFiles }, {});
  expect(text.length).toBeLessThanOrEqual(65_536);
  expect(text).toMatch(/The check is incomplete.*And 2,990 more warnings.*id affected/s);
});
