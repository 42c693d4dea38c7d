import { describe, expect, test } from 'vitest';
import { createEngine, type Engine } from '../../../engine/engine.ts';
import { entryRows, KETTLE, kettleEngine, kettleSettings } from '../../support/kettle.ts';
import { startFileServer } from '../../support/web-server.ts';

const namesIn = async (engine: Engine) => (await engine.call('library', {})).sources.map(({ name }) => name);

describe('a pasted text', () => {
  test('is the same source when it is pasted or dropped again, with its name and its review', async () => {
    const engine = createEngine(kettleSettings());
    await engine.call('add', { text: KETTLE, name: 'From a mail' });
    const [row] = await entryRows(engine, { view: 'timeline', source: 'From a mail' });
    await engine.call('mark', { target: row?.target, status: 'done', note: '' });
    await engine.call('add', { text: KETTLE });
    await engine.call('add', { text: KETTLE, file: 'notes.md' });
    expect(await namesIn(engine)).toEqual(['From a mail']);

    await engine.call('add', { text: KETTLE, name: 'Kettle' });
    expect(await namesIn(engine)).toEqual(['Kettle']);
    expect((await entryRows(engine, { view: 'timeline', source: 'Kettle' }))[0]?.mark?.status).toBe('done');
  });

  test.each([
    ['# Toaster changelog\n\n## 1.0.0\n\n- Toast.\n', undefined, 'Toaster'],
    ['# Release notes for Toaster\n\n## 1.0.0\n\n- Toast.\n', 'CHANGELOG.md', 'Toaster'],
    ['# Changelog\n\n## 1.0.0\n\n- Toast `bread`.\n', 'CHANGELOG.md', '1.0.0: Toast bread.'],
    ['## 1.0.0\n\n- Toast.\n', 'toaster.md', 'toaster.md'],
  ])('%j from the file %s is named %s', async (text, file, name) => {
    const engine = createEngine(kettleSettings());
    await engine.call('add', { text, file });
    expect(await namesIn(engine)).toEqual([name]);
  });
});

test('a branch or a bare host is no name', async () => {
  const server = await startFileServer({ 'CHANGELOG.md': KETTLE, 'acme/urn/main/CHANGELOG.md': KETTLE });
  const engine = createEngine(kettleSettings({ 'pot/main/CHANGELOG.md': KETTLE }, false));
  const addresses = [`${server.url}/CHANGELOG.md`, `${server.url}/acme/urn/main/CHANGELOG.md`, 'pot/main'];
  await engine.call('add', { addresses });
  expect(await namesIn(engine)).toEqual([`${new URL(server.url).host}/CHANGELOG.md`, 'pot', 'urn']);
});

test('sources with one default name are told apart, and found by what is shown', async () => {
  const engine = createEngine(kettleSettings({ 'billing/sdk/CHANGELOG.md': KETTLE, 'dk/sdk/CHANGELOG.md': KETTLE }));
  await engine.call('add', { addresses: ['billing/sdk', 'dk/sdk'] });
  expect(await namesIn(engine)).toEqual(['sdk (billing)', 'sdk (dk)']);
  await engine.call('remove', { source: 'sdk (billing)' });
  expect((await engine.call('library', {})).sources).toMatchObject([
    { name: 'sdk', origin: { address: expect.stringMatching(/\bdk\b/) } },
  ]);
});

describe('renaming', () => {
  test('lasts through a refresh and a restart, keeps the review, and can be undone', async () => {
    const { engine, settings, source } = await kettleEngine();
    const [row] = await entryRows(engine, { view: 'timeline', source });
    await engine.call('mark', { target: row?.target, status: 'done', note: '' });
    await createEngine(settings).call('rename', { source: 'kettle', name: ' Office\nkettle ' });
    expect((await entryRows(engine, { view: 'timeline', source }))[0]).toMatchObject({
      sourceName: 'Office kettle',
      mark: { status: 'done' },
    });
    await engine.call('refresh', { sources: ['office kettle'] });
    expect(await namesIn(createEngine(settings))).toEqual(['Office kettle']);
    expect(await engine.call('rename', { source, name: '' })).toMatchObject({ name: 'kettle' });
  });

  test.each([
    ['MAIL', /already named Mail/],
    ['0123456789abcdef', /cannot be a name/],
    ['x'.repeat(101), /at most 100/],
  ])('to %s is refused', async (name, message) => {
    const { engine, source } = await kettleEngine();
    await engine.call('add', { text: KETTLE, name: 'Mail' });
    await expect(engine.call('rename', { source, name })).rejects.toThrow(message);
    expect(await namesIn(engine)).toEqual(['kettle', 'Mail']);
  });
});

test('whatever is added, each source has a name of its own that finds it', async () => {
  const parts = ['sdk', 'SDK-2', 'main', 'docs', 'a'];
  const folders = parts.flatMap((outer) => parts.map((inner) => `${outer}/${inner}`));
  const engine = createEngine(
    kettleSettings(Object.fromEntries(folders.map((each) => [`${each}/CHANGELOG.md`, KETTLE]))),
  );
  await engine.call('add', { addresses: folders.flatMap((each) => [each, `${each}/CHANGELOG.md`]) });
  for (const text of [KETTLE, `${KETTLE}\n`]) await engine.call('add', { text, name: 'sdk' });
  const { sources } = await engine.call('library', {});
  expect(sources).toHaveLength(52);
  for (const { id, name } of sources) expect((await engine.call('source', { source: name })).id).toBe(id);
});
