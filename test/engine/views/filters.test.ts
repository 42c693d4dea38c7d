/** What stands around a list follows its filters, and its exports say what they are. */

import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { ExportFormat, Filter, ListQuery } from '../../../engine/api.ts';
import { entryRows, KETTLE, kettleEngine, withRelease } from '../../support/kettle.ts';

describe('an export', () => {
  async function reviewed() {
    const { engine, source } = await kettleEngine({ 'site/play.yml': '- hosts: all\n  tasks:\n    - ping:\n' });
    const diff = { view: 'diff', source, from: '1.0.0' } as const;
    const [breaking] = await entryRows(engine, diff);
    await engine.call('mark', { target: breaking?.target, status: 'done', note: 'Ours is set' });
    return async (filter: Filter, format: ExportFormat) =>
      (await engine.call('export', { of: { ...diff, filter }, format })).text;
  }

  test.each(['markdown', 'checklist', 'html', 'json'] as const)('names every filter in %s', async (format) => {
    const filter: Filter = { kinds: ['deprecated'], hints: true, subject: 'lid', project: 'site', review: 'left' };
    expect(await (await reviewed())(filter, format)).toMatch(
      /kind: deprecated, declared or guessed.*subject: lid.*that site uses.*only what is left/s,
    );
  });

  test.each<Filter>([{ review: 'left' }, { kinds: ['fixed'] }])('has the whole review under %j', async (filter) => {
    const exported = await reviewed();
    expect(JSON.parse(await exported(filter, 'json'))).toMatchObject({
      marks: [{ status: 'done', note: 'Ours is set' }],
      progress: { total: 6, done: 1, left: 5 },
    });
    expect(await exported(filter, 'checklist')).toContain('**Review:** 1 of 6 reviewed: 1 done');
  });

  test('lists the orphaned marks of its range', async () => {
    const { engine, source, file } = await kettleEngine();
    const of = { view: 'diff', source, from: '1.0.0' } as const;
    const [breaking] = await entryRows(engine, of);
    await engine.call('mark', { target: breaking?.target, status: 'action', note: 'Set the angle' });
    writeFileSync(file, KETTLE.replace(/### Breaking.*?(?=###)/s, ''));
    const exported = async (format: ExportFormat, to?: string) =>
      (await engine.call('export', { of: { ...of, to }, format })).text;
    expect(await exported('checklist')).toMatch(/Orphaned marks.*Set the angle/s);
    expect(JSON.parse(await exported('json')).marks).toMatchObject([{ orphaned: true }]);
    expect(await exported('checklist', '2.0.0')).not.toContain('Orphaned');
    expect((await engine.call('wholeList', { query: of, as: 'rows' })).notices).toEqual([
      expect.stringContaining('1 mark is orphaned'),
    ]);
  });

  test('of what was already had does not pass for the upgrade', async () => {
    const { engine, source } = await kettleEngine();
    const of = { view: 'diff', source, from: '1.1.0', part: 'already-had' };
    expect((await engine.call('export', { of, format: 'markdown' })).text).toMatch(
      /^# What kettle 1\.1\.0 already had/,
    );
  });

  test('counts notes in the plural', async () => {
    const { engine } = await kettleEngine({ 'notes.md': '## 1.0.0\n### Notes\n- One.\n- Two.\n' });
    const of = { view: 'timeline', source: 'notes.md' };
    expect((await engine.call('export', { of, format: 'markdown' })).text).toContain('**Entries:** 2 notes');
  });
});

describe('the project filter', () => {
  const NOTICES = `### Removed Features
- The deprecated acme.mail collection has been removed.
- The acme.web collection has been removed.
- The collection acme.old was renamed to acme.web.
- acme.mail (previously included version: 1.0.0)
- The setup.cfg file is gone.
`;
  const GROUPS = `### Breaking Changes
#### acme.mail
- smtp - the port is required.
- The collection now requires python 3.12 or newer.
#### acme.web
- site - the host is required.
`;

  async function filtered(sections: string) {
    const { engine } = await kettleEngine({
      'bundle.md': `## 1.1.0\n${sections}\n## 1.0.0\n- First.\n`,
      'site/play.yml': '- hosts: all\n  tasks:\n    - acme.web.site:\n',
    });
    const query: ListQuery = { view: 'diff', source: 'bundle.md', from: '1.0.0', groupBy: 'version' };
    const filter = { project: 'site' };
    const texts = (await entryRows(engine, { ...query, filter })).map(({ entry }) => entry.text);
    return { texts, listing: await engine.call('list', { query: { ...query, filter } }) };
  }

  test('drops notices, warnings and minimums of collections that the project does not use', async () => {
    const { texts, listing } = await filtered(NOTICES + GROUPS);
    expect(texts).toEqual([
      'site - the host is required.',
      'The acme.web collection has been removed.',
      'The collection acme.old was renamed to acme.web.',
      'The setup.cfg file is gone.',
    ]);
    expect(listing.outline[0]?.version?.unexpectedBreaking).toEqual([{ group: 'acme.web', count: 1 }]);
    expect(listing.diff).toMatchObject({ complete: true, counts: { breaking: 1, removed: 3 }, requirements: [] });
  });

  test('keeps a group that only looks like a collection', async () => {
    expect((await filtered('### Breaking\n#### Node.js\n- Version 18 is gone.\n')).texts).toEqual([
      'Version 18 is gone.',
    ]);
  });

  test("keeps what a collection's own notes say of another", async () => {
    expect((await filtered(NOTICES)).texts).toHaveLength(5);
  });
});

test("a subject's history, and the chart above it, count only that subject", async () => {
  const { engine, source } = await kettleEngine();
  const filter = { subject: 'Lid' };
  const { outline, filteredVersions } = await engine.call('list', { query: { view: 'timeline', source, filter } });
  const counts = [{ fixed: 1 }, { deprecated: 1 }, { changed: 1 }];
  expect(outline.map(({ version }) => version?.counts)).toEqual(counts);
  expect(outline[0]?.version?.unexpectedBreaking).toBeUndefined();
  expect(filteredVersions?.map((version) => version.counts)).toEqual([...counts, {}]);
  const diff = await engine.call('list', { query: { view: 'diff', source, from: '2.0.0', filter } });
  expect(diff.filteredVersions).toEqual(filteredVersions);
});

test("a comparison's counts follow every filter but the status", async () => {
  const { engine, source } = await kettleEngine({ 'next.md': withRelease(KETTLE, '2.2.0') });
  const filter = { kinds: ['fixed'], statuses: ['new'] };
  const query = { view: 'compare', old: { source }, new: { source: 'next.md' }, filter };
  expect((await engine.call('list', { query })).facets.statuses).toEqual({
    new: 1,
    reworded: 0,
    repeated: 1,
    dropped: 0,
  });
});

test('source: in a search reaches beyond the source that is open', async () => {
  const { engine, source } = await kettleEngine({ 'pot/CHANGELOG.md': KETTLE });
  await engine.call('add', { addresses: ['pot'] });
  expect(await engine.call('list', { query: { view: 'search', text: 'whistle source:pot', source } })).toMatchObject({
    rows: [{ sourceName: 'pot' }],
    search: { widened: true, sources: ['pot'] },
  });
});

test('a timeline and a search say that history is missing', async () => {
  const { engine, source } = await kettleEngine({
    'pot/changelogs/changelog.yaml': 'ancestor: 1.0.0\nreleases:\n  2.0.0:\n    changes:\n      bugfixes: [A leak.]\n',
  });
  const problemsOf = async (query: ListQuery) => (await engine.call('list', { query })).problems;
  const missing = ['Part of the history of pot is missing. There are no notes before 2.0.0.'];
  await engine.call('add', { addresses: ['pot'] });
  expect(await problemsOf({ view: 'timeline', source: 'pot' })).toEqual(missing);
  expect(await problemsOf({ view: 'search', text: 'leak' })).toEqual(missing);
  expect(await problemsOf({ view: 'search', text: 'leak source:kettle' })).toEqual([]);
  expect(await problemsOf({ view: 'timeline', source })).toEqual([]);
});
