/** The sample's data folder and exports are what the first release wrote for its inputs, in a folder that is gone. */

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findingFolder, reviewsFolder } from '../../../engine/review/marks.ts';
import { relnotes } from '../../support/relnotes.ts';
import { changelog, reviewer } from '../../support/reviewer.ts';

const SAMPLE = path.join(import.meta.dirname, 'fixtures/format-1');
const GUIDE_IN_FOLDER = { view: 'guide', source: 'loose', file: 'porting_guide_13.rst' } as const;

const exported = (name: string) => readFileSync(path.join(SAMPLE, 'exports', name), 'utf8');

function withInputs() {
  const review = reviewer();
  cpSync(path.join(SAMPLE, 'inputs'), review.settings.cwd, { recursive: true });
  return review;
}

async function withData() {
  const review = withInputs();
  cpSync(path.join(SAMPLE, 'data'), review.settings.home, { recursive: true });
  const { sources, projects } = await review.call('library', {});
  const idOf = (folder: string) => sources.find(({ origin }) => origin.address.endsWith(folder))!.id;
  return { ...review, a: idOf('a/sdk'), b: idOf('b/sdk'), oldProject: projects[0]! };
}

test('each of two namesakes keeps the marks that fit it, and changes only its own', async () => {
  const { a, b, mark, notes, orphans } = await withData();
  expect(await notes(a)).toEqual(['Fits both', 'Only in a', undefined, undefined]);
  expect(await notes(b)).toEqual(['Fits both', 'Only in b', undefined]);
  expect([await orphans(a), await orphans(b)]).toEqual([[], []]);

  expect(await mark(a, 'Retries', { status: 'action' })).toMatchObject({ note: 'Fits both' });
  await mark(a, 'Retries', { status: null, note: '' });
  expect([(await notes(a))[0], (await notes(b))[0]]).toEqual([undefined, 'Fits both']);
});

test('a mark that fits no source any more is an orphan, and can be dropped', async () => {
  const { a, b, call, orphans } = await withData();
  await call('remove', { source: b });
  const [orphan] = await orphans(a);
  expect(orphan?.mark.note).toBe('Only in b');
  await call('mark', { target: orphan!.target, status: null, note: '' });
  expect(await orphans(a)).toEqual([]);
});

test('a source that is not in the library keeps its marks', async () => {
  const { notes } = await withData();
  expect(await notes('loose/porting_guide_13.rst')).toEqual(['Convert the gallons', undefined]);
  expect(await notes(GUIDE_IN_FOLDER)).toEqual(['Convert the gallons', undefined]);
});

test("a finding's mark learns its uses, so that a later one counts", async () => {
  const { call, impact, write, oldProject } = await withData();
  expect((await impact({ project: 'site' })).offers).toEqual([{ project: oldProject, count: 1 }]);
  await call('copyMarks', { from: oldProject, to: 'site' });
  expect((await impact({ project: 'site' })).found[0]?.mark).toEqual({
    status: 'done',
    note: 'Use a net',
    updatedAt: JSON.parse(exported('site.json')).marks[0].updatedAt,
  });
  write({ 'site/more.yml': '- hosts: all\n  tasks:\n    - acme.pond.skimmer:\n' });
  expect(await impact({ project: 'site' })).toMatchObject({ found: [{ mark: { changed: 'uses' } }], orphans: [] });
});

test('processes that start together on it lose nothing', async () => {
  const { a, b, row, notes, impact, settings, oldProject } = await withData();
  const old = findingFolder(settings.home, 'acme.pond', oldProject);
  const folder = findingFolder(settings.home, 'acme.pond', path.join(settings.cwd, 'site'));
  mkdirSync(folder);
  for (const name of readdirSync(old)) {
    const mark = JSON.parse(readFileSync(path.join(old, name), 'utf8'));
    writeFileSync(path.join(folder, name), JSON.stringify({ ...mark, project: path.join(settings.cwd, 'site') }));
  }
  const { id } = (await row(a, 'Retries')).entry;
  const commands = [
    ['impact', 'site'],
    ['impact', 'site'],
    ['mark', a, id, 'action'],
    ['mark', b, id, 'done', '--note', 'Now of b'],
  ];
  const runs = await Promise.all(commands.map((args) => relnotes([...args, '--offline'], { settings })));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);

  expect(await impact({ project: 'site' })).toMatchObject({ found: [{ mark: { note: 'Use a net' } }], orphans: [] });
  expect((await row(a, 'Retries')).mark).toMatchObject({ status: 'action', note: 'Fits both' });
  expect(await notes(b)).toEqual(['Now of b', 'Only in b', undefined]);
  expect(readdirSync(reviewsFolder(settings.home))).toEqual(
    expect.arrayContaining(readdirSync(path.join(SAMPLE, 'data/reviews'))),
  );
});

test('its exports import: into the namesake that they fit best, a guide in its folder, and a project', async () => {
  const { call, notes, impact } = withInputs();
  await call('add', { addresses: ['a/sdk', 'b/sdk', 'pond'] });
  for (const name of ['sdk.json', 'guide.json', 'site.json']) {
    await call('importReview', { text: exported(name), project: 'site' });
  }
  expect(await notes('a/sdk')).toEqual(['Fits both', 'Only in a', undefined, undefined]);
  expect(await notes('b/sdk')).toEqual([undefined, undefined, undefined]);
  expect(await notes(GUIDE_IN_FOLDER)).toEqual(['Convert the gallons', undefined]);
  expect((await impact({ project: 'site' })).found[0]?.mark?.note).toBe('Use a net');
});

test('a mark follows its entry to the version that a better parser puts it under', async () => {
  const { write, rows } = await withData();
  write({ 'sdk/CHANGELOG.md': changelog({ '1.1.0': ['Other.'], '1.0.5': ['Uploads resume after a cut.'] }) });
  expect((await rows('./sdk'))[1]?.mark).toEqual({
    status: 'action',
    note: 'Only in a',
    updatedAt: expect.any(String),
  });
});
