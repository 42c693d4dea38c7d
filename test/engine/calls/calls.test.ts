import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createEngine } from '../../../engine/engine.ts';
import { writeFiles } from '../../support/folders.ts';
import { entryRows, KETTLE, kettleEngine, kettleSettings, withRelease } from '../../support/kettle.ts';

test('input of the wrong shape is refused with its place', async () => {
  const engine = createEngine(kettleSettings());
  await expect(engine.call('rows', { query: { view: 'timeline', source: 7 } })).rejects.toThrow(/query\.source/);
  expect(engine.has('constructor')).toBe(false);
});

test('a typed path is completed, folders first, with ~ as the home folder', async () => {
  const settings = kettleSettings({ 'Keg.md': '', 'other.md': '' });
  const engine = createEngine(settings);
  expect(await engine.call('browse', { path: '~/ke' })).toEqual([
    { path: path.join(settings.cwd, 'kettle', path.sep), folder: true },
    { path: path.join(settings.cwd, 'Keg.md'), folder: false },
  ]);
  expect(await engine.call('browse', { path: 'nowhere/x' })).toEqual([]);
});

test("a project's file or local module is given, and any other file outside it is not", async () => {
  const engine = createEngine(
    kettleSettings({
      'site/play.yml': 'a\r\nb',
      'site-secrets.yml': 'x',
      'shared/main.tf': '# c',
      'site/main.tf': 'module "a" { source = "../shared" }',
    }),
  );
  await engine.call('impact', { project: 'site' });
  expect(await engine.call('projectFile', { project: 'site', file: 'play.yml' })).toMatchObject({ lines: ['a', 'b'] });
  expect(await engine.call('projectFile', { project: 'site', file: '../shared/main.tf' })).toMatchObject({
    lines: ['# c'],
  });
  await expect(engine.call('projectFile', { project: 'site', file: '../site-secrets.yml' })).rejects.toThrow(/outside/);
});

test('the samples give a library, and a project with findings at each level', async () => {
  const engine = createEngine(kettleSettings());
  const { sources, skipped, project } = await engine.call('addSamples', {});
  expect(sources.length).toBeGreaterThan(1);
  expect(skipped).toEqual([]);
  const { dependencies } = await engine.call('impact', { project });
  const levels = dependencies.flatMap(({ findings }) => findings.map(({ level }) => level));
  expect(new Set(levels)).toEqual(new Set(['affected', 'check', 'general']));

  expect((await engine.call('library', {})).projects).toEqual([project]);
  await engine.call('forgetProject', { project });
  expect((await engine.call('library', {})).projects).toEqual([]);
});

test('a watcher hears of changes to a file, to marks by another engine, and to its project', async () => {
  const { engine, settings, source, file } = await kettleEngine({ 'site/play.yml': '' });
  const events: string[] = [];
  const stop = new AbortController();
  const watching = engine.call(
    'watch',
    { project: 'site' },
    { signal: stop.signal, emit: ({ type }) => events.push(type) },
  );
  onTestFinished(() => stop.abort());
  const heard = (type: string) => expect.poll(() => events, { timeout: 30_000 }).toContain(type);

  await heard('ready');
  writeFileSync(file, withRelease(KETTLE, '2.2.0'));
  await heard('library');
  const [row] = await entryRows(engine, { view: 'timeline', source });
  await createEngine(settings).call('mark', { target: row?.target, status: 'done', note: '' });
  await heard('marks');
  writeFiles(settings.cwd, { 'site/play.yml': '- hosts: all' });
  await heard('project');

  stop.abort();
  await expect(watching).rejects.toThrow(/abort/i);
});

test('while a page watches, a search of the library follows each change to it', async () => {
  const { engine, settings, source, file } = await kettleEngine({ 'pot/CHANGELOG.md': '## 1.0.0\n\n- A zircon lid.' });
  const events: string[] = [];
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  engine.call('watch', {}, { signal: stop.signal, emit: ({ type }) => events.push(type) }).catch(() => {});
  const hits = async () => (await entryRows(engine, { view: 'search', text: '"zircon"' })).length;
  const afterEvent = async (change: () => unknown) => {
    const before = events.length;
    await change();
    await expect.poll(() => events.length).toBeGreaterThan(before);
  };
  await expect.poll(() => events).toEqual(['ready']);
  expect([await hits(), await hits()]).toEqual([0, 0]);

  await afterEvent(() => writeFileSync(file, `${KETTLE}\n- A zircon spout.\n`));
  expect([await hits(), await hits()]).toEqual([1, 1]);
  await afterEvent(() => createEngine(settings).call('add', { addresses: ['pot'] }));
  await expect.poll(hits).toBe(2);
  await hits();
  await engine.call('remove', { source });
  expect(await hits()).toBe(1);
});
