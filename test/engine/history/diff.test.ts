import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { findVersion } from '../../../engine/history/find-version.ts';
import type { DiffEntry } from '../../../engine/history/history.ts';
import { changelogOf } from '../../support/local-sources.ts';
import { historyOf, notes } from './histories.ts';

const listed = (entries: DiffEntry[]) =>
  entries.map(({ version, versions, entry }) => `${versions ?? version} ${entry.text}`);

describe('lineage', () => {
  test('includes pre-releases, and leaves out what an older line released later', async () => {
    const history = await historyOf(
      changelogOf(
        '2.1.0 - 2023-09-01',
        '2.0.0 - 2023-06-01',
        '2.0.0-rc1 - 2023-04-01',
        '1.2.0 - 2023-07-01',
        '1.1.0 - 2023-05-01',
        '1.0.0 - 2023-01-01',
      ),
    );
    expect(diffHistory(history, '1.0.0', '2.1.0')).toMatchObject({
      versions: ['2.1.0', '2.0.0', '2.0.0-rc1', '1.1.0'],
      sideBranch: ['1.2.0'],
      complete: true,
    });
  });

  test.each([
    ['a date that was copied', ['1.1.0 - 2023-04-01', '1.0.1 - 2023-05-01', '1.0.0 - 2023-04-01']],
    ["last year's number", ['2.0.0 - 2023-01-09', '1.1.0 - 2023-11-01', '1.0.0 - 2022-04-01']],
    ['a date before the whole older line', ['2.0.0 - 2013-06-01', '1.1.0 - 2023-05-01', '1.0.0 - 2023-04-01']],
    ['a late date within a line', ['1.0.2 - 2023-06-01', '1.0.1 - 2032-05-01', '1.0.0 - 2023-04-01']],
  ])('is not misled by %s', async (_, headings) => {
    expect(diffHistory(await historyOf(changelogOf(...headings)), '1.0.0').entries).toHaveLength(2);
  });

  test('leaves out a breaking release only where the order of the file confirms its date', async () => {
    const major = { '2.0.0 - 2023-06-01': ['New spout.'] };
    const late = { '1.1.0 - 2023-07-01': ['**Breaking:** no lid.'] };
    const first = { '1.0.0 - 2023-01-01': ['First.'] };
    const sideOf = async (text: string) => diffHistory(await historyOf(text), '1.0.0').sideBranch;
    expect(await sideOf(notes({ ...major, ...late, ...first }))).toEqual([]);
    expect(await sideOf(notes({ ...first, ...late, ...major }))).toEqual([]);
    expect(await sideOf(notes({ ...late, ...major, ...first }))).toEqual(['1.1.0']);
  });

  test('a downgrade lists what is lost', async () => {
    const diff = diffHistory(await historyOf(changelogOf('1.2.0', '1.1.0', '1.0.0')), '1.2.0', '1.0.0');
    expect(diff).toMatchObject({ from: '1.2.0', to: '1.0.0', downgrade: true, versions: ['1.2.0', '1.1.0'] });
  });
});

describe('backports', () => {
  test('are shown once with their versions, unless the start had them', async () => {
    const history = await historyOf({
      'v2.md': notes({ '2.0.0': ['Stop the drip.', 'Stop the whistle.', 'New spout.'] }, '1.0.0'),
      'v1.md': notes({ '1.2.0': ['Stop the whistle.'], '1.1.0': ['Stop the drip.'], '1.0.0': ['New spout.'] }),
    });
    const diff = diffHistory(history, '1.1.0', '2.0.0');
    expect(listed(diff.entries)).toEqual(['1.2.0,2.0.0 Stop the whistle.', '2.0.0 New spout.']);
    expect(listed(diff.alreadyHad)).toEqual(['1.1.0,2.0.0 Stop the drip.']);
  });

  test.each(['1.0.1', '1.1.0-rc1'])('are told apart in one file, where %s had the fix first', async (first) => {
    const history = await historyOf(notes({ '1.1.0': ['Stop the drip.'], [first]: ['Stop the drip.'], '1.0.0': [] }));
    expect(diffHistory(history, '1.0.0').entries).toMatchObject([{ version: first, versions: [first, '1.1.0'] }]);
    expect(diffHistory(history, first)).toMatchObject({ entries: [], alreadyHad: [{ version: '1.1.0' }] });
  });

  test.each([
    [['3.0.0', '2.0.0', '1.0.0']],
    [['1.0.3', '1.0.2', '1.0.1']],
    [['1.2.0', '1.1.0', '1.0.1']],
    [['1.1.0', '1.0.2', '1.0.1']],
  ])('are not seen in a phrase that each of %j uses', async (versions) => {
    const history = await historyOf(
      notes(Object.fromEntries(versions.map((each) => [each, ['Update dependencies.']]))),
    );
    expect(diffHistory(history, versions[2]!).entries).toHaveLength(2);
  });

  test('do not hide a change that was reverted and made again', async () => {
    const change = 'New spout ([#7](https://github.com/acme/kettle/pull/7)).';
    const history = await historyOf(notes({ '1.2.0': [change], '1.1.1': ['Revert the spout.'], '1.1.0': [change] }));
    expect(diffHistory(history, '1.1.1').entries).toHaveLength(1);
  });
});

test('gives the final minimum of each requirement', async () => {
  const history = await historyOf(
    notes({
      '3.0.0': ['The collection now requires Python 3.10 or later.', 'brew - now requires Python 3.13 or later.'],
      '2.0.0': ['The collection now requires Python 3.9 or later.', 'It now requires ansible-core 2.15 or later.'],
      '1.1.0': ['pour - now requires Python 3.8 or later.'],
      '1.0.0': [],
    }),
  );
  expect(diffHistory(history, '1.0.0').requirements).toEqual([
    { name: 'python', minimum: '3.10', version: '3.0.0' },
    { name: 'ansible-core', minimum: '2.15', version: '2.0.0' },
    { name: 'python', minimum: '3.13', version: '3.0.0', subjects: ['brew'] },
  ]);
});

test('gives a minimum that several modules share once', async () => {
  const entries = ['brew - now requires Python 3.13 or later.', 'pour - now requires Python 3.13 or later.'];
  const history = await historyOf(notes({ '2.0.0': entries, '1.0.0': [] }));
  expect(diffHistory(history, '1.0.0').requirements).toEqual([
    { name: 'python', minimum: '3.13', version: '2.0.0', subjects: ['brew', 'pour'] },
  ]);
});

test.each(['1.0.0..2.0.0', '0.9.', '0.5.x', '0.9.0-'])(
  '%s is not taken on trust as an older version',
  async (typed) => {
    const history = await historyOf(changelogOf('2.0.0', '1.0.0'));
    expect(() => diffHistory(history, typed)).toThrow(/has no version/);
  },
);

test.each([
  ['1.0.0', '2.0.0', ['UPGRADE-2.0.md']],
  ['1.0.0', '2.0.0-rc1', ['UPGRADE-2.0.md']],
  ['2.1.0', '1.0.0', ['UPGRADING.md', 'UPGRADE-2.0.md']],
  ['2.0.0', '2.1.0', ['UPGRADING.md']],
  ['2.1.0', '3.0.0', []],
])('from %s to %s crosses the guides %j', async (from, to, files) => {
  const history = await historyOf({
    'CHANGELOG.md': changelogOf('3.0.0', '2.1.0', '2.0.0', '2.0.0-rc1', '1.0.0'),
    'UPGRADE-2.0.md': '# Upgrade guide\n\n## The lid is gone\n\nUse a cover.\n',
    'UPGRADING.md': changelogOf('4.0.0', '2.1.0'),
  });
  const crossed = diffHistory(history, from, to).guides.map(({ file }) => file);
  expect(crossed.sort()).toEqual(files.toSorted());
});

describe('a typed version', () => {
  const text = changelogOf('Unreleased', '3.0.0-rc1', '2.1.1 [YANKED]', '2.1.0', '1.10.2', '1.2.0', '1.0.0');

  test.each([
    ['v1.2', '1.2.0'],
    [' ==1.2.0 ', '1.2.0'],
    ['1', '1.0.0'],
    ['1.x', '1.10.2'],
    ['1.2.*', '1.2.0'],
    ['3.0.0rc1', '3.0.0-rc1'],
    ['Latest', '2.1.0'],
    ['unreleased', 'Unreleased'],
  ])('"%s" is %s', async (typed, version) => {
    const history = await historyOf(text);
    expect([findVersion(history, typed).version, diffHistory(history, '1.0.0', typed).to]).toEqual([version, version]);
  });

  test.each([
    ['1.5', 'The nearest are 1.2.0 and 1.10.2.'],
    ['9', 'The nearest is 3.0.0-rc1.'],
    ['main', 'The newest is 2.1.0.'],
    ['0.x', 'The nearest is 1.0.0.'],
  ])('"%s" is unknown: %s', async (typed, advice) => {
    const history = await historyOf(text);
    expect(() => findVersion(history, typed)).toThrow(`kettle has no version ${typed}. ${advice}`);
    expect(() => diffHistory(history, typed)).toThrow(`kettle has no version ${typed}. ${advice}`);
  });

  test('may be known from a tag alone, or from a lock file', async () => {
    const history = await historyOf(text, [{ version: '1.2.1', date: '2023-01-01' }]);
    expect(() => findVersion(history, '1.2.1')).toThrow('has no notes for 1.2.1');
    expect(diffHistory(history, '1.2.1', '2.1.0')).toMatchObject({ complete: true, versions: ['2.1.0', '1.10.2'] });
    expect(diffHistory(history, '1.10.5', '4.0.0', { exist: true }).gaps).toMatchObject([{ to: '4.0.0' }]);
  });
});
