import { expect, test } from 'vitest';
import { layOut, nearestBar } from '../../renderer/timeline/chart-layout.ts';

function layOutReleases(...newestFirst: [version: string, date?: string][]) {
  return layOut(
    newestFirst.map(([version, date = null]) => ({ version, date, counts: {}, hinted: {} })),
    0,
    1000,
  );
}

test('places releases along time, so that a backport stands after a newer version', () => {
  const { bars } = layOutReleases(['2.0.0', '2025-01-03'], ['1.0.1', '2025-01-11'], ['1.0.0', '2025-01-01']);
  expect(bars.map(({ release, x }) => [release.version, x])).toEqual([
    ['1.0.0', 0],
    ['1.0.1', 1000],
    ['2.0.0', 200],
  ]);
});

test('goes by version order where dates are missing', () => {
  const { bars, ticks } = layOutReleases(['3.0'], ['2.0', '2025-01-01'], ['1.0']);
  expect(bars.map(({ x }) => x)).toEqual([0, 500, 1000]);
  expect(ticks.map(({ label }) => label)).toEqual(['1.0', '2.0', '3.0']);
});

test('of releases on one day, the pointer finds the highest', () => {
  const { bars } = layOutReleases(['2.0.0', '2025-03-01'], ['1.0.1', '2025-03-01'], ['1.0.0', '2025-01-01']);
  expect(bars[nearestBar(bars, 900)]?.release.version).toBe('2.0.0');
});
