import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Settings } from '../../../engine/settings.ts';
import { writeFiles } from '../../support/folders.ts';
import { KETTLE, kettleSettings, withRelease } from '../../support/kettle.ts';
import { relnotes } from '../../support/relnotes.ts';
import { startFileServer } from '../../support/web-server.ts';

function commands(settings: Settings) {
  const run = (...args: string[]) => relnotes(args, { settings });
  return { run, json: async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout) };
}

test('add, list, refresh and remove keep a library that works offline', async () => {
  const files = { 'teapot/CHANGELOG.md': KETTLE };
  const server = await startFileServer(files);
  const { run, json } = commands(kettleSettings());
  const [{ name }] = (await json('add', `${server.url}/teapot/CHANGELOG.md`)).sources;

  files['teapot/CHANGELOG.md'] = withRelease(KETTLE, '2.2.0');
  expect((await run('refresh')).stdout).toContain('New: 2.2.0');
  await server.stop();
  expect(await run('refresh', name)).toMatchObject({ status: 2, stdout: expect.stringContaining('stored copy') });
  expect(await json('search', 'leak', '--offline')).toMatchObject({ total: 1 });
  expect((await run('list')).stdout).toMatch(/2\.2\.0 +5 versions +read (just now|\d+ minutes? ago)/);

  expect((await run('remove', name)).stdout).toBe(`Removed ${name}.\n`);
  expect(await json('list')).toEqual({ sources: [], damaged: [] });
});

test('one source that cannot be added does not stop the others', async () => {
  const { run } = commands(kettleSettings());
  expect(await run('add', 'missing/file.md', 'kettle')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('kettle'),
    stderr: expect.stringContaining('does not exist'),
  });
});

test.each([
  ['kettle', 'link'],
  ['link', 'kettle'],
])('a folder that is added as %s and as %s is listed once', async (first, second) => {
  const settings = kettleSettings();
  symlinkSync(path.join(settings.cwd, 'kettle'), path.join(settings.cwd, 'link'), 'junction');
  const { json } = commands(settings);
  expect((await json('add', first, second, `./${first}/`)).sources).toMatchObject([{ name: first }]);
  expect((await json('remove', second)).removed).toMatchObject([{ name: first }]);
});

test('a damaged file is reported by the command that meets it', async () => {
  const settings = kettleSettings();
  const { run, json } = commands(settings);
  const [{ id }] = (await json('add', 'kettle')).sources;
  writeFiles(settings.home, { [`sources/${id}/copy.json`]: 'not JSON' });
  expect(await run('show', 'kettle')).toMatchObject({ status: 0, stderr: expect.stringContaining('set aside') });
});

test('a review is marked, exported, and imported on another machine', async () => {
  const here = commands(kettleSettings());
  const range = ['diff', 'kettle', '2.0.0'];
  const id = /required\. \(id (\S+)\)/.exec((await here.run(...range, '--ids')).stdout)![1]!;
  await here.run('mark', 'kettle', id, 'action', '--note', 'Set it to 45');
  expect((await here.run(...range, '--review', 'left', '--fail-on', 'breaking')).status).toBe(1);
  await here.run('mark', 'kettle', id, 'done');
  expect((await here.run(...range, '--export', 'checklist')).stdout).toMatch(/- \[x\] .*angle.*Set it to 45/s);
  expect((await here.run(...range, '--review', 'left', '--fail-on', 'breaking')).status).toBe(0);

  const there = commands(kettleSettings({ 'review.json': (await here.run(...range, '--export', 'json')).stdout }));
  expect((await there.run('import', 'review.json')).stdout).toBe('Imported 1 mark for kettle.\n');
  expect((await there.run(...range)).stdout).toMatch(/1 left to review.*Done: Set it to 45/s);
});

test('discover lists what a project vendors', async () => {
  const manifest = JSON.stringify({ collection_info: { namespace: 'acme', name: 'tea', version: '2.1.0' } });
  const folder = 'site/collections/ansible_collections/acme/tea';
  const { json } = commands(
    kettleSettings({ [`${folder}/MANIFEST.json`]: manifest, [`${folder}/CHANGELOG.md`]: KETTLE }),
  );
  expect((await json('discover', 'site')).packages).toMatchObject([{ name: 'acme.tea', version: '2.1.0' }]);
});
