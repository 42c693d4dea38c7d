import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createEngine, type Engine } from '../../../engine/engine.ts';
import { writeFiles } from '../../support/folders.ts';
import { diffFrom, entryRows, KETTLE, kettleEngine, kettleSettings, withRelease } from '../../support/kettle.ts';
import { droppedConnection, startFileServer } from '../../support/web-server.ts';

const refresh = async (engine: Engine, source: string) =>
  (await engine.call('refresh', { sources: [source] })).sources[0];

describe('adding', () => {
  test('a source is there after a restart, once however often it is added', async () => {
    const { engine, settings, source } = await kettleEngine();
    await engine.call('add', { addresses: ['./kettle/../kettle/CHANGELOG.md'] });
    const { sources } = await createEngine(settings).call('library', {});
    expect(sources).toMatchObject([{ id: source, name: 'kettle', newest: '2.1.0', versionCount: 4, entryCount: 7 }]);
  });

  test('pasted text is kept under its name', async () => {
    const settings = kettleSettings();
    await createEngine(settings).call('add', { text: KETTLE, name: 'From a mail' });
    expect(
      await entryRows(createEngine(settings), { view: 'diff', source: 'from a mail', from: '2.0.0' }),
    ).toHaveLength(2);
  });

  test.each([
    ['missing.md', /does not exist/],
    ['picture.md', /binary/],
    ['letter.md', /not a changelog/],
    ['http://127.0.0.1:1/CHANGELOG.md', /offline/i],
  ])('%s is refused, and the library is unchanged', async (address, message) => {
    const picture = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13);
    const { engine } = await kettleEngine({ 'picture.md': picture, 'letter.md': '# Hello\n\nNothing new.\n' });
    const before = await engine.call('library', {});
    await expect(engine.call('add', { addresses: [address] })).rejects.toThrow(message);
    expect(await engine.call('library', {})).toEqual(before);
  });

  test('a folder of collections adds each, and names those that have no notes', async () => {
    const collection = (name: string) =>
      JSON.stringify({ collection_info: { namespace: 'acme', name, version: '2.1.0' } });
    const engine = createEngine(
      kettleSettings({
        'vendor/ansible_collections/acme/tea/MANIFEST.json': collection('tea'),
        'vendor/ansible_collections/acme/tea/CHANGELOG.md': KETTLE,
        'vendor/ansible_collections/acme/mute/MANIFEST.json': collection('mute'),
      }),
    );
    const { sources, skipped } = await engine.call('add', { addresses: ['vendor'] });
    expect(sources.map(({ name }) => name)).toEqual(['acme.tea']);
    expect(skipped).toMatchObject([{ address: expect.stringContaining('mute') }]);
  });

  test('many addresses are one task, in which each place is added once and a wrong one stops no other', async () => {
    const settings = kettleSettings({ 'pot/CHANGELOG.md': KETTLE, 'letter.md': 'Dear reader' });
    symlinkSync(path.join(settings.cwd, 'pot'), path.join(settings.cwd, 'link'), 'junction');
    const totals = new Set();
    const { sources, skipped } = await createEngine(settings).call(
      'add',
      { addresses: ['missing.md', 'kettle', 'link', 'letter.md', 'pot', 'kettle'] },
      { report: ({ total }) => totals.add(total) },
    );
    expect(sources.map(({ name }) => name)).toEqual(['kettle', 'pot']);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/missing.md does not exist/),
      expect.stringMatching(/not a changelog/),
    ]);
    // Three places are read, and then the two sources are indexed.
    expect([...totals]).toEqual([3, 2]);
  });

  test('a name that two sources share asks for an id', async () => {
    const { engine, source } = await kettleEngine({ 'other/kettle/CHANGELOG.md': KETTLE });
    await engine.call('add', { addresses: ['other/kettle/CHANGELOG.md'] });
    await expect(engine.call('remove', { source: 'KETTLE' })).rejects.toThrow(source);
  });
});

describe('a local file', () => {
  test('reloads when it changes, and its new versions are marked until they are seen', async () => {
    const { engine, source, file } = await kettleEngine();
    writeFileSync(file, withRelease(KETTLE, '2.2.0'));
    expect(await engine.call('source', { source })).toMatchObject({ newest: '2.2.0', newVersions: ['2.2.0'] });
    await engine.call('markSeen', { source });
    expect((await engine.call('library', {})).sources[0]?.newVersions).toEqual([]);
  });

  test('stays readable when it vanishes, and recovers when it is back', async () => {
    const { settings, source, file } = await kettleEngine();
    rmSync(file);
    const engine = createEngine(settings);
    expect(await engine.call('source', { source: file })).toMatchObject({
      newest: '2.1.0',
      failure: expect.stringContaining('does not exist'),
    });
    writeFileSync(file, KETTLE);
    expect((await engine.call('source', { source })).failure).toBeUndefined();
  });

  test('keeps its good copy when it is emptied', async () => {
    const { engine, source, file } = await kettleEngine();
    writeFileSync(file, '');
    expect(await engine.call('source', { source })).toMatchObject({ versionCount: 4, failure: expect.any(String) });
  });
});

describe('a remote source', () => {
  async function served() {
    const files = { 'CHANGELOG.md': KETTLE };
    const server = await startFileServer(files);
    const settings = kettleSettings({}, false);
    return { files, server, settings, engine: createEngine(settings), address: `${server.url}/CHANGELOG.md` };
  }

  test('is readable after a restart with its server stopped', async () => {
    const { server, settings, engine, address } = await served();
    await engine.call('add', { addresses: [address] });
    await server.stop();
    expect(await entryRows(createEngine(settings), { view: 'timeline', source: address })).toHaveLength(8);
  });

  test('a refresh marks new versions, and a failed one keeps the good copy', async () => {
    const { files, server, engine, address } = await served();
    await engine.call('add', { addresses: [address] });
    files['CHANGELOG.md'] = withRelease(KETTLE, '3.0.0');
    expect(await refresh(engine, address)).toMatchObject({ newVersions: ['3.0.0'] });
    server.fail('CHANGELOG', droppedConnection);
    expect(await refresh(engine, address)).toMatchObject({
      newest: '3.0.0',
      newVersions: ['3.0.0'],
      failure: expect.any(String),
    });
  });

  test('is not marked as failing by a refresh while offline', async () => {
    const { settings, engine, address } = await served();
    await engine.call('add', { addresses: [address] });
    const offline = createEngine({ ...settings, offline: true });
    expect((await refresh(offline, address))?.failure).toMatch(/offline/);
    expect((await engine.call('source', { source: address })).failure).toBeUndefined();
  });

  test('never has its password repeated', async () => {
    const { engine, address } = await served();
    await expect(engine.call('remove', { source: address.replace('//', '//me:hunter2@') })).rejects.toThrow(
      `${address} is not in the library.`,
    );
    const told: unknown[] = [];
    const sources = [address.replace('//', '//me:hunter2@'), 'other'];
    told.push(await engine.call('refresh', { sources }, { report: (progress) => told.push(progress) }));
    expect(JSON.stringify(told)).toContain('is not in the library');
    expect(JSON.stringify(told)).not.toContain('hunter2');
  });

  test('that was only read works offline later, without joining the library', async () => {
    const { settings, engine, address } = await served();
    await diffFrom(engine, address, '1.0.0');
    const offline = createEngine({ ...settings, offline: true });
    expect(await diffFrom(offline, address, '1.0.0')).toMatchObject({ entryCount: 6 });
    expect((await offline.call('library', {})).sources).toEqual([]);
  });
});

test('a fill closes a gap for good, and brings no "new" versions', async () => {
  const [newer, older] = KETTLE.split('## [1.1.0]');
  const { engine, settings, source } = await kettleEngine({
    'kettle/CHANGELOG.md': newer!,
    'old.md': `## [1.1.0]${older}`,
  });
  expect(await diffFrom(engine, source, '1.0.0')).toMatchObject({ complete: false });
  expect(await engine.call('fillGap', { source, address: 'old.md' })).toMatchObject({
    versionCount: 4,
    newVersions: [],
  });
  await refresh(engine, source);
  expect(await diffFrom(createEngine(settings), source, '1.0.0')).toMatchObject({
    complete: true,
    entryCount: 6,
  });
});

test('marks outlive their source, and come back with it', async () => {
  const { engine, source, file } = await kettleEngine();
  const [row] = await entryRows(engine, { view: 'timeline', source });
  await engine.call('mark', { target: row?.target, status: 'action', note: 'Set the angle' });
  expect(await engine.call('remove', { source })).toMatchObject({ marksKept: 1 });
  expect((await engine.call('library', {})).sources).toEqual([]);
  await engine.call('add', { addresses: [file] });
  expect((await entryRows(engine, { view: 'timeline', source }))[0]?.mark).toMatchObject({ note: 'Set the angle' });
});

describe('stored files', () => {
  test.each(['card.json', 'copy.json', 'seen.json'])(
    'a damaged %s is set aside, and the source survives',
    async (name) => {
      const { settings, source } = await kettleEngine();
      writeFiles(settings.home, { [`sources/${source}/${name}`]: '{"format": 1, "half' });
      const engine = createEngine(settings);
      await engine.call('library', {});
      expect(await engine.call('source', { source })).toMatchObject({ versionCount: 4 });
      const { sources, damaged } = await engine.call('library', {});
      expect(sources).toHaveLength(1);
      expect(damaged.map((file) => readFileSync(file, 'utf8'))).toEqual(['{"format": 1, "half']);
    },
  );

  test('one from a newer release is refused and left alone', async () => {
    const { settings, source } = await kettleEngine();
    const card = path.join(settings.home, 'sources', source, 'card.json');
    writeFileSync(card, '{"format": 99}');
    await expect(createEngine(settings).call('library', {})).rejects.toThrow(/newer Relnotes/);
    expect(readFileSync(card, 'utf8')).toBe('{"format": 99}');
  });

  test('a data folder that cannot be written gives a message, and reading still works', async () => {
    const settings = kettleSettings();
    const engine = createEngine({ ...settings, home: path.join(settings.cwd, 'kettle/CHANGELOG.md/data') });
    await expect(engine.call('add', { addresses: ['kettle'] })).rejects.toThrow(/cannot be written.*RELNOTES_HOME/);
    expect(await diffFrom(engine, 'kettle', '2.0.0')).toMatchObject({ entryCount: 2 });
  });
});
