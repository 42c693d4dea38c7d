/** format-1/ is a data folder as Relnotes wrote it. None of its origins exists any more. */

import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createEngine } from '../../../engine/engine.ts';
import { testSettings, writeFiles } from '../../support/folders.ts';
import { entryRows } from '../../support/kettle.ts';

function openSample() {
  const settings = testSettings();
  cpSync(path.join(import.meta.dirname, 'format-1'), settings.home, { recursive: true });
  return { settings, engine: createEngine(settings) };
}

test('a library of format 1 opens whole', async () => {
  const { engine } = openSample();
  expect(await engine.call('library', {})).toMatchObject({
    sources: [
      { name: 'acme.urn', origin: { type: 'folder' }, newest: '2.0.0', versionCount: 2, newVersions: [] },
      { name: 'mug', origin: { type: 'url' }, newest: '1.1.0', newVersions: ['1.1.0'] },
      { name: 'Saucer', origin: { type: 'text' }, newest: '0.1.0' },
    ],
    projects: ['/srv/relnotes-sample/site'],
  });
  const texts = async (source: string) =>
    (await entryRows(engine, { view: 'timeline', source })).filter((row) => row.version).map((row) => row.entry.text);
  expect(await texts('acme.urn')).toHaveLength(3);
  expect(await texts('mug')).toEqual(['The handle stays cool.', 'A handle.']);
  expect(await texts('Saucer')).toEqual(['A saucer – at last.']);
  expect((await engine.call('library', {})).damaged).toEqual([]);
});

test('its marks are on the same entries, by id', async () => {
  const rows = await entryRows(openSample().engine, { view: 'diff', source: 'acme.urn', from: '1.0.0' });
  expect(rows.map(({ target, mark }) => [target.id, target.markedId, mark?.status, mark?.note])).toEqual([
    ['b8e9ujth7qrg', undefined, 'action', 'Use the spigot'],
    ['4j6u4o5ljsc7', undefined, 'done', ''],
  ]);
});

test("its mark on a finding is kept, and that finding's id is the same", async () => {
  const { settings, engine } = openSample();
  writeFiles(settings.cwd, {
    'requirements.yml': 'collections:\n  - name: acme.urn\n    version: 1.0.0\n',
    'play.yml': '- hosts: all\n  tasks:\n    - acme.urn.tap:\n',
  });
  const { dependencies } = await engine.call('impact', { project: '.' });
  expect(dependencies[0]?.findings[0]?.id).toBe('263915906fbc66ef');
  expect(await engine.call('remove', { source: 'acme.urn' })).toMatchObject({ marksKept: 3 });
});
