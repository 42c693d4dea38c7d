/** A version's entries are worked out when they are asked for. No result may depend on what was asked for before. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { entryAt } from '../../../engine/history/entry-at.ts';
import type { Diff } from '../../../engine/history/history.ts';
import { isRead } from '../../../parsers/lazy-sections.ts';
import type { Version } from '../../../parsers/model.ts';
import { historyOf, notes } from './histories.ts';

const runs = { seed: 21, numRuns: 200 };

const heading = fc
  .tuple(fc.nat(2), fc.nat(2), fc.nat(1), fc.constantFrom('', ' (2024-03-02)', ' (2024-05-09)', ', 3.0.0'))
  .map(([major, minor, patch, rest]) => `## ${major}.${minor}.${patch}${rest}`);
const line = fc.constantFrom(
  '',
  '### Removed',
  'BUG FIXES:',
  '#### acme.pot',
  '#### acme.lid',
  '- lid - fix the hinge (https://example.org/kettle/pull/12)',
  '- Update dependencies',
  '* pot - the `heat` option is deprecated.',
  '- Drop support for Python 3.8',
  '- Bugfixes:',
  '  - a nested item',
  'and a wrapped line',
  '- Last entry.## 1.1.1',
  '```',
);
const file = fc
  .array(fc.tuple(heading, fc.array(line, { maxLength: 8 })), { minLength: 1, maxLength: 8 })
  .map((releases) => releases.flat(2).join('\n'));
const files = fc.record(
  { 'CHANGELOG.md': file, 'NEWS.md': file, 'deprecations.md': file },
  { requiredKeys: ['CHANGELOG.md'] },
);

const entriesOf = ({ sections }: Version) => sections.flatMap(({ entries }) => entries);

test('a diff and a version are the same whether or not the whole history was read first', async () => {
  const property = fc.asyncProperty(files, fc.nat(), fc.nat(), async (texts, one, other) => {
    const [lazy, forced] = [await historyOf(texts), await historyOf(texts)];
    forced.versions.forEach(entriesOf);
    const [from, to] = [one, other].map((index) => forced.versions[index % forced.versions.length]!.version);
    expect(diffHistory(lazy, from!, to)).toEqual(diffHistory(forced, from!, to));
    expect(lazy.versions.toReversed().map(entriesOf).reverse()).toEqual(forced.versions.map(entriesOf));
    expect(lazy.warnings).toEqual(forced.warnings);
  });
  await fc.assert(property, runs);
});

test('the entry on a line is the one that a look through all versions finds', async () => {
  const property = fc.asyncProperty(file, async (text) => {
    const history = await historyOf(text);
    const all = history.versions.flatMap((each) => entriesOf(each).map((entry) => ({ entry, version: each.version })));
    for (let at = 1; at <= text.split('\n').length; at++) {
      const found = all.find(({ entry }) => entry.line <= at && at <= entry.endLine);
      expect(entryAt(history, { message: '', file: 'CHANGELOG.md', line: at })).toEqual(found);
    }
  });
  await fc.assert(property, runs);
});

test('a one-release diff reads only that release and the line that may hold its backports', async () => {
  const versions = ['2.3.0', '2.2.0', '2.1.1', '2.1.0', '2.0.0', '1.1.0', '1.0.0'];
  const history = await historyOf(notes(Object.fromEntries(versions.map((each) => [each, [`Work on ${each}`]]))));
  expect(diffHistory(history, '2.1.1', '2.2.0').entries).toHaveLength(1);
  expect(history.versions.filter(isRead).map(({ version }) => version)).toEqual(['2.2.0', '2.1.1', '2.1.0']);
});

test('a diff of one group has the same entries of it, and of no group, as the whole diff', async () => {
  const groups = (group: string) => group === 'acme.pot';
  const property = fc.asyncProperty(files, fc.nat(), fc.nat(), async (texts, one, other) => {
    const [part, whole] = [await historyOf(texts), await historyOf(texts)];
    const [from, to] = [one, other].map((index) => whole.versions[index % whole.versions.length]!.version);
    const wanted = ({ entries }: Diff) => entries.filter(({ entry: { group } }) => !group || groups(group));
    expect(wanted(diffHistory(part, from!, to, { groups }))).toEqual(wanted(diffHistory(whole, from!, to)));
    expect(part.versions.map(entriesOf)).toEqual(whole.versions.map(entriesOf));
  });
  await fc.assert(property, runs);
});
