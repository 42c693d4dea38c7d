import { cpSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markState } from '../../../parsers/marks.ts';
import { collectionNotes, pondFiles, POND_REQUIREMENT } from '../../support/impact.ts';
import { reviewer } from '../../support/reviewer.ts';

const NOTES = collectionNotes({
  '1.0.0': { minor_changes: ['First.'] },
  '2.0.0': {
    removed_features: ['heater, skimmer - the modules have been removed.'],
    breaking_changes: ['pump - the ``mode`` option now defaults to ``quiet``.', 'Python 3.8 or later is now required.'],
  },
  '3.0.0': {
    removed_features: ['valve - the module has been removed.'],
    breaking_changes: [
      'Python 3.9 or later is now required.',
      'filter - the ``mesh`` option no longer accepts a list.',
    ],
  },
});
const SITE = { project: 'site' };

const play = (...tasks: string[]) => ({
  'site/play.yml': `- hosts: all\n  tasks:\n${tasks.map((task) => `    - acme.pond.${task}\n`).join('')}`,
});

async function site(...tasks: string[]) {
  const pond = Object.entries(pondFiles('3.0.0', NOTES, ['modules/pump', 'modules/filter']));
  const review = reviewer({
    ...Object.fromEntries(pond.map(([file, text]) => [`pond/${file}`, text])),
    'site/requirements.yml': POND_REQUIREMENT['requirements.yml'],
    ...play(...tasks),
  });
  await review.call('add', { addresses: ['pond'] });
  return review;
}

/** A project whose every finding is marked as done. */
async function reviewedSite(...tasks: string[]) {
  const review = await site(...tasks);
  for (const { target } of (await review.impact(SITE)).all)
    await review.call('mark', { target, status: 'done', note: 'Seen' });
  const states = async (request = SITE) => (await review.impact(request)).found.map(({ mark }) => markState(mark));
  return { ...review, states };
}

test.for(['heater:', 'skimmer:'])(
  'keeps the mark on %s when the other module of its finding is fixed',
  async (rest) => {
    const { write, states, impact } = await reviewedSite('heater:', 'skimmer:');
    expect(await states()).toEqual(['done']);
    write(play(rest));
    expect(await states()).toEqual(['done']);
    expect((await impact(SITE)).orphans).toEqual([]);
  },
);

test.each([
  ['action', 'left', 1],
  ['action', 'action', 1],
  ['done', 'left', 0],
  ['irrelevant', 'left', 0],
  ['done', undefined, 1],
] as const)('a finding marked %s, under the review filter %s, counts %i for a gate', async (status, state, failing) => {
  const review = await site('heater:');
  for (const { target } of (await review.impact(SITE)).found) await review.call('mark', { target, status });
  const query = { ...SITE, filter: { review: state }, failOn: ['affected'] };
  expect(await review.call('checkProject', query)).toMatchObject({ failing });
});

test('keeps the mark when lines move', async () => {
  const { write, states } = await reviewedSite('heater:');
  write({ 'site/play.yml': `# Moved\n${play('heater:')['site/play.yml']}` });
  expect(await states()).toEqual(['done']);
});

test.for([
  ['a further use', ['heater:', 'heater:']],
  ['a further module', ['heater:', 'skimmer:']],
] as const)('counts a finding with %s as left, until it is marked again', async ([, tasks]) => {
  const { call, write, impact, states } = await reviewedSite('heater:');
  write(play(...tasks));
  await call('mark', { target: (await impact(SITE)).found[0]!.target, note: 'Only a note' });
  const [{ target, mark }] = (await impact(SITE)).found as [Awaited<ReturnType<typeof impact>>['found'][0]];
  expect([markState(mark), mark]).toMatchObject(['left', { status: 'done', changed: 'uses' }]);
  await call('mark', { target, status: 'done' });
  expect(await states()).toEqual(['done']);
  expect(await impact(SITE)).toMatchObject({ found: [{ mark: { note: 'Only a note' } }], orphans: [] });
});

test('counts a check as left once the project sets the option that it warns of', async () => {
  const { write, impact, states } = await reviewedSite('filter: { options: "{{ more }}" }');
  expect((await impact(SITE)).found).toMatchObject([{ target: { finding: { level: 'check' } } }]);
  write(play('filter: { mesh: [1, 2] }'));
  expect(await states()).toEqual(['left']);
});

test('keeps marks, unflagged and not orphaned, at another target', async () => {
  const { impact } = await reviewedSite('heater:', 'valve:');
  const { all, orphans } = await impact({ ...SITE, to: { 'acme.pond': '2.0.0' } });
  expect(all.length).toBeGreaterThan(1);
  expect(all.map(({ mark }) => markState(mark))).toEqual(all.map(() => 'done'));
  expect(orphans).toEqual([]);
});

test('lists the mark of a finding that is gone, to move or drop', async () => {
  const { call, write, impact } = await reviewedSite('heater:', 'valve:');
  write(play('filter: { mesh: [1] }'));
  const { orphans, found } = await impact(SITE);
  expect(orphans.map(({ target }) => target.text.split(' ')[0]).sort()).toEqual(['heater,', 'valve']);
  await call('moveMark', { from: orphans[0]!.target, to: found[0]!.target });
  await call('mark', { target: orphans[1]!.target, status: null, note: '' });
  expect(await impact(SITE)).toMatchObject({ orphans: [], found: [{ mark: { status: 'done', note: 'Seen' } }] });
});

test.for([
  ['moved', renameSync],
  ['cloned', (from: string, to: string) => cpSync(from, to, { recursive: true })],
] as const)('offers its marks to a %s project', async ([, move]) => {
  const { call, impact, states, settings } = await reviewedSite('heater:');
  const [from, to] = [path.join(settings.cwd, 'site'), path.join(settings.cwd, 'elsewhere')];
  move(from, to);
  const { offers, all } = await impact({ project: to });
  expect(offers).toEqual([{ project: from, count: all.length }]);
  expect(await states({ project: to })).toEqual(['left']);
  await call('copyMarks', { from, to });
  expect(await states({ project: to })).toEqual(['done']);
  expect((await impact({ project: to })).offers).toEqual([]);
});

test('offers nothing to another project that only has the same dependency', async () => {
  const { impact, write } = await reviewedSite('heater:');
  write({
    'shop/requirements.yml': POND_REQUIREMENT['requirements.yml'],
    'shop/main.yml': play('heater:')['site/play.yml'],
  });
  expect((await impact({ project: 'shop' })).offers).toEqual([]);
});

test('carries marks on findings to a project on another machine, with their flags', async () => {
  const here = await reviewedSite('heater:');
  here.write(play('heater:', 'heater:'));
  const there = await site('heater:', 'heater:');
  await there.call('importReview', { text: await here.exported(SITE), project: 'site' });
  expect((await there.impact(SITE)).found).toMatchObject([{ mark: { status: 'done', changed: 'uses' } }]);
});
