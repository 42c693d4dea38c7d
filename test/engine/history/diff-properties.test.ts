/** A made-up project is released on branches, so that what each version really contains is known. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { historyOf, notes } from './histories.ts';

const runs = { seed: 4, numRuns: 150 };

/** For each major, and each of its releases, how many changes are new and how many are taken from the next major. */
const plan = fc.array(fc.array(fc.tuple(fc.integer({ min: 1, max: 2 }), fc.nat(2)), { minLength: 1, maxLength: 4 }), {
  minLength: 1,
  maxLength: 4,
});
const scenario = fc.tuple(plan, fc.nat(), fc.nat(), fc.nat());

function project(majors: [own: number, backported: number][][]) {
  const contents = new Map<string, string[]>();
  const files: [string, string][] = [];
  const changesOf = (major: number, minor: number) =>
    Array.from({ length: majors[major - 1]?.[minor]?.[0] ?? 0 }, (_, n) => `Change ${n} of ${major}x${minor}.`);

  for (const [index, releases] of majors.entries()) {
    const major = index + 1;
    const upcoming = changesOf(major + 1, 0);
    const entries: Record<string, string[]> = {};
    let held = contents.get(`${major - 1}.0.0`) ?? [];
    for (const [minor, [, backported]] of releases.entries()) {
      const changes = [...changesOf(major, minor), ...(minor > 0 ? upcoming.splice(0, backported) : [])];
      entries[`${major}.${minor}.0`] = changes;
      contents.set(`${major}.${minor}.0`, (held = [...held, ...changes]));
    }
    files.push([`v${major}.md`, notes(entries, major > 1 ? `${major - 1}.0.0` : undefined)]);
  }
  return { files, contents, versions: [...contents.keys()] };
}

function range(versions: string[], a: number, b: number) {
  const [low, high] = [a % versions.length, b % versions.length].sort((x, y) => x - y);
  return [versions[low!]!, versions[high!]!] as const;
}

const texts = ({ entries }: { entries: { entry: { text: string } }[] }) =>
  entries.map(({ entry }) => entry.text).sort();

test('the diff is exactly what the target has and the start lacks, each change once', async () => {
  const property = fc.asyncProperty(scenario, async ([majors, a, b]) => {
    const { files, contents, versions } = project(majors);
    const [from, to] = range(versions, a, b);
    const diff = diffHistory(await historyOf(Object.fromEntries(files)), from, to);
    const gained = contents.get(to)!.filter((change) => !contents.get(from)!.includes(change));
    expect(texts(diff)).toEqual(gained.sort());
    expect(contents.get(from)).toEqual(expect.arrayContaining(diff.alreadyHad.map(({ entry }) => entry.text)));
    expect(diff.complete).toBe(true);
  });
  await fc.assert(property, runs);
});

test('with a file missing, the diff has a gap or still has every change', async () => {
  const property = fc.asyncProperty(scenario, async ([majors, a, b, lost]) => {
    const { files, contents, versions } = project(majors);
    const [from, to] = range(versions, a, b);
    const history = await historyOf(Object.fromEntries(files.toSpliced(lost % files.length, 1)));
    const diff = diffHistory(history, from, to, { exist: true });
    const gained = contents.get(to)!.filter((change) => !contents.get(from)!.includes(change));
    expect(diff.complete ? gained.filter((change) => !texts(diff).includes(change)) : []).toEqual([]);
  });
  await fc.assert(property, runs);
});

test('a downgrade mirrors the upgrade, and the order of the files does not matter', async () => {
  const property = fc.asyncProperty(scenario, async ([majors, a, b]) => {
    const { files, versions } = project(majors);
    const [from, to] = range(versions, a, b);
    const upgrade = diffHistory(await historyOf(Object.fromEntries(files)), from, to);
    const downgrade = diffHistory(await historyOf(Object.fromEntries(files.toReversed())), to, from);
    expect(downgrade).toEqual({ ...upgrade, from: to, to: from, downgrade: from !== to });
  });
  await fc.assert(property, runs);
});

test('whatever the dates, each release in the range is on the way or named as a side branch', async () => {
  const version = fc.tuple(fc.nat(3), fc.nat(2), fc.nat(2)).map((numbers) => numbers.join('.'));
  const day = fc.date({ min: new Date('2020-01-01'), max: new Date('2022-12-31'), noInvalidDate: true });
  const releases = fc.uniqueArray(fc.tuple(version, day), { minLength: 1, selector: ([number]) => number });
  const property = fc.asyncProperty(releases, fc.nat(), fc.nat(), async (dated, a, b) => {
    const headings = dated.map(([number, date]) => [
      `${number} - ${date.toISOString().slice(0, 10)}`,
      [`In ${number}.`],
    ]);
    const versions = dated.map(([number]) => number).sort();
    const [from, to] = range(versions, a, b);
    const diff = diffHistory(await historyOf(notes(Object.fromEntries(headings))), from, to);
    expect([...diff.versions, ...diff.sideBranch].sort()).toEqual(versions.filter((each) => each > from && each <= to));
    expect(diff.entries.map((entry) => entry.version)).toEqual(diff.versions);
    expect(diff.complete).toBe(true);
  });
  await fc.assert(property, runs);
});
