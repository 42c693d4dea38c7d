import { expect, test } from 'vitest';
import { changelog, reviewer } from '../../support/reviewer.ts';

const IDLE = 'Idle sockets close after a minute.';
const NOTES = changelog({ '1.0.0': [IDLE] });
const FILES = { 'sdk/CHANGELOG.md': NOTES };

const review = (...marks: object[]) => JSON.stringify({ type: 'relnotes-review', format: 1, marks });

async function exportedMark(change: object = {}) {
  const { mark, exported } = reviewer(FILES);
  await mark('sdk', 'Idle', { status: 'action', note: 'Raise ours.' });
  return { ...JSON.parse(await exported('sdk')).marks[0], ...change };
}

test.each([
  ['a mark', NOTES],
  ['a flagged mark', NOTES.replace('close', 'now close')],
])('carries %s to another machine', async (_, current) => {
  const [here, there] = [reviewer(FILES), reviewer({ 'sdk/CHANGELOG.md': current })];
  await here.mark('sdk', 'Idle', { status: 'action', note: 'Two\nlines' });
  here.write({ 'sdk/CHANGELOG.md': current });
  const text = await here.exported('sdk');
  expect(text).not.toContain(here.settings.cwd);

  const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(await there.call('importReview', { text: saved })).toMatchObject({ imported: 1, keptNewer: 0 });
  expect((await there.row('sdk', 'Idle')).mark).toEqual((await here.row('sdk', 'Idle')).mark);
  expect(await there.call('importReview', { text })).toMatchObject({ imported: 0, keptNewer: 1 });
});

test('goes to the chosen source where it fits, whatever its name', async () => {
  const { call, notes } = reviewer({ ...FILES, 'copy/CHANGELOG.md': NOTES });
  const text = review(await exportedMark());
  expect(await call('importReview', { text, source: 'copy' })).toMatchObject({ places: ['copy'] });
  expect([await notes('copy'), await notes('sdk')]).toEqual([['Raise ours.'], [undefined]]);
});

test('does not go to a chosen source that it does not fit', async () => {
  const { call, notes, orphans } = reviewer({ ...FILES, 'other/CHANGELOG.md': changelog({ '1.0.0': ['First.'] }) });
  await call('importReview', { text: review(await exportedMark()), source: 'other' });
  expect([await notes('sdk'), await orphans('other')]).toEqual([['Raise ours.'], []]);
});

test('on the same machine, does not reach a namesake', async () => {
  const { call, mark, exported, notes } = reviewer({ 'a/sdk/CHANGELOG.md': NOTES, 'b/sdk/CHANGELOG.md': NOTES });
  await mark('a/sdk', 'Idle', { note: 'Of a' });
  await call('importReview', { text: await exported('a/sdk') });
  expect(await notes('b/sdk')).toEqual([undefined]);
});

test('keeps a newer mark, even a cleared one', async () => {
  const text = review(await exportedMark());
  const { call, mark, notes } = reviewer(FILES);
  await call('add', { addresses: ['sdk'] });
  await mark('sdk', 'Idle', { status: null, note: '' });
  expect(await call('importReview', { text })).toMatchObject({ imported: 0, keptNewer: 1 });
  expect(await notes('sdk')).toEqual([undefined]);
});

test('takes a mark from a clock that runs ahead, and still lets it be changed', async () => {
  const { call, mark, row } = reviewer(FILES);
  await call('importReview', { text: review(await exportedMark({ updatedAt: '2999-01-01T00:00:00.000Z' })) });
  await mark('sdk', 'Idle', { status: 'irrelevant' });
  expect((await row('sdk', 'Idle')).mark).toMatchObject({ status: 'irrelevant', note: 'Raise ours.' });
});

test.for<[string, (mark: object) => string, RegExp]>([
  ['a checklist', () => '- [x] Done', /not a review that Relnotes exported as JSON/],
  ['other JSON', () => '{"entries":[]}', /not a review/],
  ['half a file', (mark) => review(mark).slice(0, 90), /cut short/],
  ['a newer format', () => '{"type":"relnotes-review","format":2}', /newer Relnotes/],
  ['a wrong status', (mark) => review(mark, { ...mark, status: 'maybe' }), /marks\.1\.status/],
  ['a wrong date', (mark) => review(mark, { ...mark, updatedAt: 'May 5' }), /marks\.1\.updatedAt/],
])('refuses %s and imports nothing', async ([, textOf, message]) => {
  const { call, notes } = reviewer(FILES);
  await expect(call('importReview', { text: textOf(await exportedMark()) })).rejects.toThrow(message);
  expect(await notes('sdk')).toEqual([undefined]);
});
