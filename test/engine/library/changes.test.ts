import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createEngine, type Engine } from '../../../engine/engine.ts';
import { scanProject, type Scanner } from '../../../engine/project/scan-project.ts';
import { writeFiles } from '../../support/folders.ts';
import { diffFrom, KETTLE, kettleEngine, kettleSettings } from '../../support/kettle.ts';
import { startServer } from '../../support/web-server.ts';

const listed = async (engine: Engine) => (await engine.call('library', {})).sources;
const release = (version: string) => `## ${version}\n\n- A change in ${version}.\n\n`;
const collection = (folder: string, name: string, notes = KETTLE) => ({
  [`${folder}/MANIFEST.json`]: JSON.stringify({
    collection_info: { namespace: name.split('.')[0], name: name.split('.')[1], version: '2.1.0' },
  }),
  [`${folder}/CHANGELOG.md`]: notes,
});

describe('a source that loses versions', () => {
  test('keeps its oldest ones from the earlier copy, until it has them again', async () => {
    const { engine, source, file } = await kettleEngine({ 'kettle/CHANGELOG.md': release('Unreleased') + KETTLE });
    writeFileSync(file, release('4.0.0') + release('3.0.0'));
    expect(await listed(engine)).toMatchObject([{ versionCount: 6, fills: [{ earlierCopy: true }] }]);
    writeFileSync(file, release('5.0.0'));
    expect(await diffFrom(engine, source, '1.0.0')).toMatchObject({ complete: true, entryCount: 9 });

    writeFileSync(file, ['5.0.0', '4.0.0', '3.0.0'].map(release).join('') + KETTLE);
    expect(await listed(engine)).toMatchObject([{ versionCount: 7, fills: undefined, lostVersions: undefined }]);
  });

  test('names one that went from among the others, until that is seen', async () => {
    const { engine, source, file } = await kettleEngine();
    writeFileSync(file, KETTLE.replace('[2.1.0]', '[2.2.0]'));
    expect(await listed(engine)).toMatchObject([{ newVersions: ['2.2.0'], lostVersions: ['2.1.0'], fills: undefined }]);
    await engine.call('markSeen', { source });
    expect((await listed(engine))[0]?.lostVersions).toBeUndefined();
  });
});

describe('a fill', () => {
  const files = {
    ...collection('new', 'acme.tea', release('3.0.0')),
    ...collection('old', 'Acme.Tea'),
    ...collection('other', 'rival.tea'),
  };

  test('of another package is refused, and nothing is added', async () => {
    const engine = createEngine(kettleSettings(files));
    await expect(engine.call('fillGap', { source: 'new', address: 'other' })).rejects.toThrow(
      /has the notes of rival.tea, not those of acme.tea/,
    );
    expect(await listed(engine)).toEqual([]);
  });

  test.each(['old', 'kettle'])('from %s is shown, and can be dropped', async (address) => {
    const settings = kettleSettings(files);
    const engine = createEngine(settings);
    expect(await engine.call('fillGap', { source: 'new', address })).toMatchObject({
      versionCount: 5,
      fills: [{ origin: { address: path.join(settings.cwd, address) } }],
    });
    await expect(engine.call('dropFill', { source: 'new', address: 'other' })).rejects.toThrow(/were not added/);
    await engine.call('dropFill', { source: 'new', address });
    expect(await listed(engine)).toMatchObject([{ versionCount: 1, fills: undefined, lostVersions: undefined }]);
  });
});

test('an add that is cancelled halfway adds nothing', async () => {
  const controller = new AbortController();
  const server = await startServer(({ path: asked }) => {
    if (asked.includes('pot9')) controller.abort();
    return { body: KETTLE };
  });
  const engine = createEngine(kettleSettings({}, false));
  const addresses = Array.from({ length: 12 }, (_, at) => `${server.url}/pot${at}/CHANGELOG.md`);
  await expect(engine.call('add', { addresses }, { signal: controller.signal })).rejects.toThrow(/abort|cancel/i);
  expect(await listed(engine)).toEqual([]);
});

test('a collection that is installed later in an added folder is found, and a removed one stays out', async () => {
  const root = 'vendor/ansible_collections';
  const settings = kettleSettings(collection(`${root}/acme/tea`, 'acme.tea'));
  const engine = createEngine(settings);
  const names = async () => (await listed(createEngine(settings))).map(({ name }) => name);
  await engine.call('add', { addresses: ['vendor'] });

  writeFiles(settings.cwd, { [`${root}/brew/urn/README.md`]: 'Half installed.' });
  expect(await names()).toEqual(['acme.tea']);
  writeFiles(settings.cwd, collection(`${root}/brew/urn`, 'brew.urn'));
  expect(await names()).toEqual(['acme.tea', 'brew.urn']);

  await engine.call('remove', { source: 'acme.tea' });
  writeFiles(settings.cwd, collection(`${root}/acme/pot`, 'acme.pot'));
  expect(await names()).toEqual(['acme.pot', 'brew.urn']);

  for (const source of await names()) await engine.call('remove', { source });
  writeFiles(settings.cwd, collection(`${root}/acme/cup`, 'acme.cup'));
  expect(await names()).toEqual([]);
});

test('path completion lists every name', async () => {
  const many = Object.fromEntries(Array.from({ length: 80 }, (_, at) => [`many/a${at}.md`, '']));
  const found = await createEngine(kettleSettings({ ...many, 'many/z/a.md': '' })).call('browse', { path: './many/' });
  expect(found).toHaveLength(81);
  expect(found[0]?.folder).toBe(true);
});

test('a change to a task file outside the project is a change of the project', async () => {
  const settings = kettleSettings({
    '.git/HEAD': 'ref: refs/heads/main\n',
    'site/play.yml': '- hosts: all\n  tasks:\n    - import_tasks: ../common/setup.yml\n',
    'common/setup.yml': '- ansible.builtin.ping:\n',
  });
  const engine = createEngine(settings);
  const followInclude: Scanner = async (files) => {
    await files.parse('../common/setup.yml', (text) => text);
    return { dependencies: [], requires: [], unread: [] };
  };
  await scanProject('site', [followInclude], settings, {});
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const events: string[] = [];
  engine
    .call('watch', { project: 'site' }, { signal: controller.signal, emit: ({ type }) => events.push(type) })
    .catch(() => {});
  await expect.poll(() => events).toEqual(['ready']);
  writeFiles(settings.cwd, { 'common/setup.yml': '- ansible.builtin.setup:\n' });
  await expect.poll(() => events, { timeout: 10_000 }).toContain('project');
});
