import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openLibrary } from '../../../engine/library/library.ts';
import { storedName } from '../../../engine/library/stored-file.ts';
import { startGalaxy } from '../../support/fake-galaxy.ts';
import { testSettings, writeFiles } from '../../support/folders.ts';
import { KETTLE } from '../../support/kettle.ts';

const ADDRESS = 'galaxy:acme.tea';
const OLD = { 'meta/runtime.yml': 'old: routing', 'plugins/modules/pot.py': 'pot', 'plugins/modules/cup.py': 'cup' };

async function published() {
  const galaxy = await startGalaxy({
    'acme.tea': { '1.0.0': { files: OLD }, '2.1.0': { files: { 'CHANGELOG.md': KETTLE } } },
  });
  const settings = testSettings({ env: galaxy.env, offline: false });
  const { sources } = await openLibrary(settings).add([ADDRESS]);
  const filesAt = async (version: string, offline = false) =>
    (await openLibrary({ ...settings, offline }).open(ADDRESS)).filesAt(version);
  return { galaxy, settings, filesAt, folder: path.join(settings.home, 'sources', sources[0]!.id) };
}

test('what was read once costs no download later, and works offline', async () => {
  const { galaxy, filesAt } = await published();
  const read = async (offline: boolean) => {
    const tree = (await filesAt('1.0.0', offline))!;
    const names = (await tree.list('plugins/modules')).map(({ name }) => name).sort();
    return [names, await tree.read('plugins/modules/pot.py'), await tree.read('plugins/modules/none.py')];
  };
  const expected = [['cup.py', 'pot.py'], 'pot', undefined];
  expect(await read(false)).toEqual(expected);
  const asked = galaxy.requests.length;
  expect(await read(false)).toEqual(expected);
  expect(await read(true)).toEqual(expected);
  expect(galaxy.requests).toHaveLength(asked);
});

test('a read that was not kept fails offline, and never passes for an absent file', async () => {
  const { filesAt } = await published();
  await expect(filesAt('1.0.0', true)).rejects.toThrow(/offline/);
  await filesAt('1.0.0');
  const tree = (await filesAt('1.0.0', true))!;
  await expect(tree.read('plugins/modules/cup.py')).rejects.toThrow(/cup.py of acme.tea 1.0.0 is not stored.*offline/);
  await expect(tree.list('plugins')).rejects.toThrow(/offline/);
});

test('a version that does not exist has no files, online or offline', async () => {
  const { filesAt } = await published();
  expect(await filesAt('7.0.0')).toBeUndefined();
  expect(await filesAt('7.0.0', true)).toBeUndefined();
});

test('two readers in one call share a download', async () => {
  const { galaxy, settings } = await published();
  const source = await openLibrary(settings).open(ADDRESS);
  const task = { signal: new AbortController().signal };
  const before = galaxy.downloads().length;
  expect(await (await source.filesAt('1.0.0', task))!.read('plugins/modules/pot.py')).toBe('pot');
  expect(await (await source.filesAt('1.0.0', task))!.read('plugins/modules/cup.py')).toBe('cup');
  expect(galaxy.downloads()).toHaveLength(before + 1);
});

test('the routing and plugin names of a tarball that was fetched for its notes serve offline', async () => {
  const galaxy = await startGalaxy({ 'acme.tea': { '2.1.0': { files: { ...OLD, 'CHANGELOG.md': KETTLE } } } });
  const settings = testSettings({ env: galaxy.env, offline: false });
  await openLibrary(settings).add([ADDRESS]);
  const tree = (await (await openLibrary({ ...settings, offline: true }).open(ADDRESS)).filesAt('2.1.0'))!;
  expect(await tree.read('meta/runtime.yml')).toBe('old: routing');
  expect(await tree.list('plugins/modules')).toMatchObject([{ name: 'cup.py' }, { name: 'pot.py' }]);
});

test.each(['in its copy', 'beside its copy'])('an inventory of format 1 %s serves offline', async (where) => {
  const { filesAt, folder } = await published();
  const inventory = { version: '1.0.0', runtime: 'old: routing', plugins: { modules: ['pot', 'cloud.urn'] } };
  if (where === 'in its copy') {
    const copy = JSON.parse(readFileSync(path.join(folder, 'copy.json'), 'utf8'));
    copy.snapshot.inventories.push(inventory);
    writeFileSync(path.join(folder, 'copy.json'), JSON.stringify({ ...copy, format: 1 }));
  } else {
    writeFiles(folder, { [`inventories/${storedName('1.0.0')}.json`]: JSON.stringify({ format: 1, inventory }) });
  }
  const tree = (await filesAt('1.0.0', true))!;
  expect(await tree.read('meta/runtime.yml')).toBe('old: routing');
  expect(await tree.list('plugins')).toMatchObject([{ name: 'modules', folder: true }]);
  expect(await tree.list('plugins/modules/cloud')).toMatchObject([{ name: 'urn.py' }]);
  await expect(tree.read('plugins/modules/pot.py')).rejects.toThrow(/offline/);
  await expect(tree.list('plugins/doc_fragments')).rejects.toThrow(/offline/);
});

test('a local source gets the files of other versions from its fill', async () => {
  const { settings } = await published();
  writeFiles(settings.cwd, { 'tea/CHANGELOG.md': KETTLE });
  const library = openLibrary(settings);
  await library.fill('tea', ADDRESS);
  expect(await (await (await library.open('tea')).filesAt('1.0.0'))!.read('meta/runtime.yml')).toBe('old: routing');
});

test('a package that has no notes opens only for a caller that asks for that, and has its files', async () => {
  const settings = testSettings();
  const manifest = JSON.stringify({ collection_info: { namespace: 'acme', name: 'mute', version: '1.0.0' } });
  writeFiles(settings.cwd, { 'mute/MANIFEST.json': manifest, 'mute/meta/runtime.yml': 'routing' });
  const library = openLibrary(settings);
  const source = await library.open('mute', { withoutNotes: true });
  expect(source.history).toMatchObject({ versions: [], releases: [{ version: '1.0.0' }] });
  expect(await (await source.filesAt('1.0.0'))!.read('meta/runtime.yml')).toBe('routing');
  await expect(library.open('mute')).rejects.toThrow(/no changelog/);
  await expect(library.add(['mute'])).rejects.toThrow(/no changelog/);
});
