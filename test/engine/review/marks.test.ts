import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reviewsFolder } from '../../../engine/review/marks.ts';
import { changedMark, merged } from '../../../engine/review/stored-mark.ts';
import { changelog, reviewer } from '../../support/reviewer.ts';

const NOTES = changelog({ '1.1.0': ['Retries use backoff.'] });
const GUIDE = `Ansible 13 Porting Guide
========================

Porting Guide for v13.0.0
-------------------------

- pump - the flow option is now in litres.
`;

describe('storing', () => {
  function markFolder(home: string) {
    return path.join(reviewsFolder(home), readdirSync(reviewsFolder(home))[0]!);
  }

  test('replaces and clears a mark, and keeps one file for it', async () => {
    const { mark, row, settings } = reviewer({ 'sdk/CHANGELOG.md': NOTES });
    await mark('sdk', 'Retries', { status: 'done', note: 'Checked.' });
    const noted = await mark('sdk', 'Retries', { status: null, note: 'Ask the network team.' });
    expect((await row('sdk', 'Retries')).mark).toEqual(noted);
    expect(await mark('sdk', 'Retries', { note: ' ' })).toBeNull();
    expect((await row('sdk', 'Retries')).mark).toBeUndefined();
    expect(readdirSync(markFolder(settings.home))).toHaveLength(1);
  });

  test('keeps a status and a note that two windows set, even at the same moment', async () => {
    const { call, mark, row } = reviewer({ 'sdk/CHANGELOG.md': NOTES });
    await mark('sdk', 'Retries', { status: 'action', note: 'Old' });
    const { target } = await row('sdk', 'Retries');
    await Promise.all([call('mark', { target, status: 'done' }), call('mark', { target, note: 'New' })]);
    expect((await row('sdk', 'Retries')).mark).toMatchObject({ status: 'done', note: 'New' });
  });

  test('the last status and the last note hold, whatever each writer had read', () => {
    const subject = { source: 'sdk', id: 'a', version: '1.0.0', text: 'Text' };
    const status = fc.record({ status: fc.constantFrom('done' as const, 'action' as const, null) });
    const change = fc.oneof(status, fc.record({ note: fc.constantFrom('', 'one', 'two') }));
    const property = fc.property(fc.array(fc.tuple(change, fc.nat()), { minLength: 1 }), (steps) => {
      const states: ReturnType<typeof changedMark>[] = [];
      for (const [each, stale] of steps) {
        const read = states.slice(0, stale % (states.length + 1));
        states.push(changedMark(subject, read.length > 0 ? merged(read) : undefined, each));
      }
      const expected = Object.assign({ status: null, note: '' }, ...steps.map(([each]) => each));
      expect(merged(states.toReversed())).toMatchObject(expected);
    });
    fc.assert(property, { seed: 1 });
  });

  test('sets a damaged file aside and reads the rest', async () => {
    const { call, mark, notes, settings } = reviewer({ 'sdk/CHANGELOG.md': NOTES });
    await mark('sdk', 'Retries', { note: 'Kept' });
    writeFileSync(path.join(markFolder(settings.home), 'half.json'), '{"format":2,"id');
    expect(await notes('sdk')).toEqual(['Kept']);
    expect((await call('library', {})).damaged).toHaveLength(1);
  });

  test('says so when the data folder cannot be written', async () => {
    const { mark } = reviewer({ 'sdk/CHANGELOG.md': NOTES, data: '' });
    await expect(mark('sdk', 'Retries', { status: 'done' })).rejects.toMatchObject({ code: 'storage' });
  });
});

describe('identity', () => {
  test('two folders of one name have their own marks', async () => {
    const { mark, notes } = reviewer({ 'a/sdk/CHANGELOG.md': NOTES, 'b/sdk/CHANGELOG.md': NOTES });
    await mark('a/sdk', 'Retries', { note: 'Of a' });
    expect(await notes('b/sdk')).toEqual([undefined]);
    await mark('b/sdk', 'Retries', { note: 'Of b' });
    expect([await notes('a/sdk'), await notes('a/sdk/CHANGELOG.md')]).toEqual([['Of a'], ['Of a']]);
  });

  test('two pastes have their own marks, and a text that is pasted again has its old ones', async () => {
    const { call, mark, notes } = reviewer();
    const paste = async (text: string, name?: string) => (await call('add', { text, name })).sources[0]!.id;
    const more = `${NOTES}- More.\n`;
    await mark(await paste(NOTES), 'Retries', { note: 'Mine' });
    expect(await notes(await paste(more))).toEqual([undefined, undefined]);
    await mark(await paste(more, 'Named'), 'More', { note: 'Other' });
    expect(await notes(await paste(more))).toEqual([undefined, 'Other']);
    expect(await notes(await paste(NOTES))).toEqual(['Mine']);
  });

  test('a package has one review wherever it is, and keeps the marks from before it had a manifest', async () => {
    const manifest = 'namespace: acme\nname: pond\nversion: 1.1.0\n';
    const { mark, notes, write } = reviewer({ 'one/CHANGELOG.md': NOTES, 'two/CHANGELOG.md': NOTES });
    await mark('one', 'Retries', { note: 'Before' });
    write({ 'one/galaxy.yml': manifest, 'two/galaxy.yml': manifest });
    await mark('one', 'Retries', { status: 'done' });
    expect(await notes('two')).toEqual(['Before']);
  });

  test('a guide has one review, alone and in its folder, here and on another machine', async () => {
    const files = { '13/porting_guide_13.rst': GUIDE, '13/CHANGELOG.md': NOTES };
    const inFolder = { view: 'guide', source: './13', file: 'porting_guide_13.rst' } as const;
    const [here, there] = [reviewer(files), reviewer(files)];
    await here.mark('13/porting_guide_13.rst', 'pump', { note: 'Convert' });
    expect(await here.notes(inFolder)).toEqual(['Convert']);
    await there.call('importReview', { text: await here.exported('13/porting_guide_13.rst') });
    expect(await there.notes(inFolder)).toEqual(['Convert']);
  });
});
