import { expect, test } from 'vitest';
import { barsBetween, barsOfDiff, layOut, nearestBar, type Bar } from '../../renderer/timeline/chart-layout.ts';
import { pan, WHOLE, zoomAround } from '../../renderer/timeline/chart-zoom.ts';

function layOutReleases(...newestFirst: [version: string, date?: string][]) {
  return layOut(
    newestFirst.map(([version, date = null]) => ({ version, date, counts: { fixed: 1 }, hinted: {} })),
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
  const { bars, milestones } = layOutReleases(['3.0'], ['2.0', '2025-01-01'], ['1.0']);
  expect(bars.map(({ x }) => x)).toEqual([0, 500, 1000]);
  expect(milestones.map(({ label }) => label)).toEqual(['3.0', '2.0', '1.0']);
});

test('of releases on one day, the pointer finds the highest', () => {
  const { bars } = layOutReleases(['2.0.0', '2025-03-01'], ['1.0.1', '2025-03-01'], ['1.0.0', '2025-01-01']);
  expect(nearestBar(bars, 900)?.release.version).toBe('2.0.0');
});

const versionsOf = (bars: Bar[]) => bars.map(({ release }) => release.version);

test('a major is its final release, not its candidate, and a history with one major has its minors labelled', () => {
  const { bars } = layOutReleases(['2.0.0'], ['2.0.0-rc.1'], ['1.1.0'], ['1.0.0']);
  expect(versionsOf(bars.filter(({ isMajor }) => isMajor))).toEqual(['1.0.0', '2.0.0']);
  const { milestones } = layOutReleases(['0.2.1'], ['0.2.0'], ['0.1.1'], ['0.1.0']);
  expect(milestones.map(({ label }) => label)).toEqual(['0.1.0', '0.2.0']);
});

test('majors that are too close for their whole versions get short labels', () => {
  const { milestones } = layOutReleases(['13.0.0', '2025-01-01'], ['12.0.0', '2024-11-01'], ['2.0.0', '2020-01-01']);
  expect(milestones.map(({ label }) => label)).toEqual(['v13', 'v12', 'v2']);
});

test('a range has the majors that are older than its start, and not the later backports', () => {
  const { bars } = layOutReleases(
    ['3.0.0', '2025-06-01'],
    ['2.0.1', '2025-07-01'],
    ['2.0.0', '2025-02-01'],
    ['1.0.1', '2025-03-01'],
    ['1.0.0', '2025-01-01'],
  );
  const expected = ['1.0.1', '2.0.0', '3.0.0'];
  expect(versionsOf(barsOfDiff(bars, { from: '1.0.1', to: '3.0.0', versions: ['3.0.0', '2.0.0'] }))).toEqual(expected);
  expect(versionsOf(barsBetween(bars, 4, 1))).toEqual(expected);
});

test('a zoom keeps its point in place, and never leaves the history', () => {
  const zoom = zoomAround(WHOLE, 0.5, 0.5, 100);
  expect(zoom).toEqual({ start: 0.25, end: 0.75 });
  expect(pan(zoom, 9)).toEqual({ start: 0.5, end: 1 });
  expect(zoomAround(zoom, 9, 0.3, 100)).toEqual(WHOLE);
  expect(zoomAround(zoom, 0, 0.25, 16)).toEqual({ start: 0.25, end: 0.5 });
});
