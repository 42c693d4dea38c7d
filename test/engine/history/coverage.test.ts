import { expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { joinHistory } from '../../../engine/history/join.ts';
import { mergeSnapshots } from '../../../engine/sources/merge-snapshots.ts';
import { changelogOf } from '../../support/local-sources.ts';
import { historyOf, notes, snapshotOf } from './histories.ts';

const tags = (...versions: string[]) => versions.map((version) => ({ version, date: '2023-01-01' }));
const after = (ancestor: string, version: string) => notes({ [version]: ['New spout.'] }, ancestor);

const cases: [title: string, files: string[], from: string, gaps: string[], tagged?: string[]][] = [
  ['one file that skips numbers', [changelogOf('15.0.0', '0.14.2', '0.12.0')], '0.12.0', []],
  ['files that meet', [changelogOf('2.1.0', '2.0.0'), changelogOf('1.9.3', '1.0.0')], '1.0.0', []],
  ['a branch that adds a patch', [changelogOf('2.99.0', '2.14.8'), changelogOf('2.14.9')], '2.14.8', []],
  ['a post-release tag', [changelogOf('1.1.0', '1.0.0')], '1.0.0', [], ['1.1.0.post1']],
  ['a file for each release', [changelogOf('1.5.0'), changelogOf('1.2.0')], '1.2.0', []],
  ['a file for each year', [changelogOf('2024.3', '2024.2'), changelogOf('2023.9', '2023.1')], '2023.1', []],
  ['a missing file', [changelogOf('4.1.0', '4.0.0'), changelogOf('2.1.0', '2.0.0')], '2.0.0', ['2.1.0 4.0.0']],
  ['a start inside a missing file', [changelogOf('4.1', '4.0'), changelogOf('2.1', '2.0')], '3.5', ['3.5 4.0']],
  ['a start before all notes', [changelogOf('2.1.0', '2.0.0')], '1.4.0', ['1.4.0 2.0.0']],
  ['a start one patch before all notes', [changelogOf('2.1.0', '2.0.1')], '2.0.0', []],
  ['a start at the last tag before all notes', [changelogOf('2.0.0')], '1.4.0', [], ['1.4.0', '2.0.0']],
  ['tags before all notes', [changelogOf('2.0.0')], '1.2.0', ['1.2.0 1.4.0'], ['1.2.0', '1.3.0', '1.4.0']],
  ['tags with no notes', [changelogOf('1.3', '1.0')], '1.0', ['1.0 1.1', '1.3 1.4'], ['1.1', '1.4']],
  ['a pre-release tag with no notes', [changelogOf('1.1.0', '1.0.0')], '1.0.0', [], ['1.1.0-rc1']],
  ['a start at the ancestor', [after('2.0.0', '3.0.0')], '2.0.0', []],
  ["a start on the ancestor's branch", [after('2.0.0', '3.0.0')], '2.4.1', []],
  ['tags on that branch', [after('2.0.0', '3.0.0')], '2.0.0', [], ['2.1.0', '2.2.0']],
  ['a start before the ancestor', [after('2.0.0', '3.0.0')], '1.4.0', ['1.4.0 2.0.0']],
  ['an ancestor that is a pre-release', [after('2.0.0-a1', '2.0.0')], '1.4.0', ['1.4.0 2.0.0-a1']],
  ['a file that is cut short of its ancestor', [after('2.0.0', '3.4.0')], '2.0.0', ['2.0.0 3.4.0']],
  ['a missing branch', [after('2.0.0', '3.0.0'), changelogOf('1.1.0', '1.0.0')], '1.0.0', ['1.1.0 2.0.0']],
];

test.each(cases)('gaps with %s', async (_, texts, from, expected, tagged = []) => {
  const history = await historyOf(Object.fromEntries(texts.map((text, n) => [`${n}.md`, text])), tags(...tagged));
  const { gaps, complete } = diffHistory(history, from);
  expect(gaps.map((gap) => `${gap.from} ${gap.to}`)).toEqual(expected);
  expect(complete).toBe(expected.length === 0);
});

test('a locked version shows that a major was not skipped', async () => {
  const history = await historyOf(changelogOf('4.0.0', '2.0.0'));
  expect(diffHistory(history, '3.5.0', '4.0.0', { exist: true }).gaps).toMatchObject([{ from: '3.5.0', to: '4.0.0' }]);
});

test('a jump between single releases is a gap once a part could not be read', async () => {
  const snapshot = snapshotOf({ 'a.md': changelogOf('1.5.0'), 'b.md': changelogOf('1.2.0') });
  const history = await joinHistory({ ...snapshot, problems: [{ message: 'The list was cut short.' }] });
  expect(diffHistory(history, '1.2.0').complete).toBe(false);
});

test("a fill closes a gap, though its file has the same name, and the source's own notes stay", async () => {
  const own = snapshotOf({ 'CHANGELOG.md': after('2.0.0', '3.0.0') });
  const fill = snapshotOf({ 'CHANGELOG.md': changelogOf('3.0.0', '2.0.0', '1.0.0') });
  const { complete, entries } = diffHistory(await joinHistory(mergeSnapshots(own, fill)), '1.0.0');
  expect(complete).toBe(true);
  expect(entries).toMatchObject([
    { entry: { text: 'New spout.' }, file: 'CHANGELOG.md' },
    { entry: { text: 'Change of 2.0.0.' }, file: 'added:CHANGELOG.md' },
  ]);
});
