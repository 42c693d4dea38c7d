import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Filter, ListQuery } from '../../../engine/api.ts';
import { createEngine, type Engine } from '../../../engine/engine.ts';
import { keyOf } from '../../../engine/library/source-store.ts';
import { entryFilter } from '../../../engine/views/filter.ts';
import { tempFolder } from '../../support/folders.ts';
import { changelog, reviewer } from '../../support/reviewer.ts';

const KILN = `# Changelog

Kept by the potters.

## 2.0.0
### Breaking Changes
- oven - the default of \`max_heat\` is now 1200 ([#412](https://example.com/acme/kiln/pull/412)).
### Fixed
- oven, door - keep the heat in. The old latch is deprecated.
- 修复了 café heat.

## 1.0.0
- Light the first oven.
`;
const WHEEL = `v5.0.0
======

Bugfixes
--------

acme.clay
~~~~~~~~~

- oven - dry the clay before the \`\`heat\`\` rises.

acme.glaze
~~~~~~~~~~

- oven - let the glaze cool.
- brush_* - no longer drip heat.
`;
const FILES = {
  'kiln/CHANGELOG.md': KILN,
  'kiln/version_2_upgrade_guide.md': '# Kiln 2.0.0 upgrade guide\n\n## Heat\n\nThe oven is *hotter* now.\n',
  'wheel/CHANGELOG.rst': WHEEL,
};
const TEXTS = ['heat', 'o', 'max_heat', '#412', 'haet', '"the oven"', 'oven kind:fixed', 'subject:door', 'version:<2'];

const searchFor = (text: string, filter?: Filter): ListQuery => ({ view: 'search', text, filter });

async function library() {
  const user = reviewer(FILES);
  await user.call('add', { addresses: ['kiln', 'wheel'] });
  const folder = path.join(user.settings.home, 'cache/computed');
  const files = () =>
    (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
      .map((name) => path.join(folder, name))
      .filter((file) => statSync(file).isFile())
      .sort();
  return { ...user, folder, files, engine: () => createEngine(user.settings) };
}

/** As the app and as `--json` get it. */
async function answer(engine: Engine, query: ListQuery) {
  const answers = [await engine.call('list', { query }), await engine.call('wholeList', { query, as: 'data' })];
  return JSON.stringify(answers);
}

/** By a data folder that has no library, and so no cache. A source outside the library has its path for an id. */
async function uncached({ settings }: Awaited<ReturnType<typeof library>>, text: string) {
  const engine = createEngine({ ...settings, home: tempFolder() });
  const sources = ['kiln', 'wheel'].map((name) => path.join(settings.cwd, name));
  const json = await answer(engine, { view: 'search', text, sources });
  return sources.reduce(
    (all, address) => all.replaceAll(JSON.stringify(address).slice(1, -1), keyOf({ address })),
    json,
  );
}

test.each(TEXTS)('the cache answers %s as the texts do', async (text) => {
  const user = await library();
  const cached = await answer(user.engine(), searchFor(text));
  expect(JSON.parse(cached)[0].total).toBeGreaterThan(0);
  expect(cached).toBe(await uncached(user, text));
});

test('a search after an add parses nothing, so it writes nothing', async () => {
  const user = await library();
  const written = () => user.files().map((file) => [file, statSync(file).ino, statSync(file).mtimeMs]);
  const before = written();
  expect(before).toHaveLength(4);
  expect(await user.rows(searchFor('heat'))).toHaveLength(6);
  expect(await user.rows({ view: 'search', text: 'heat', source: 'wheel' })).toHaveLength(2);
  expect(written()).toEqual(before);
});

test('whatever happens to the cache, a search gives what the texts say', async () => {
  const user = await library();
  const editions = [KILN, KILN.replace('1200', '1300'), `## 3.0.0\n- Heat the oven twice.\n\n${KILN}`];
  const expected = new Map<string, string>();
  const earlier = new Map(user.files().map((file) => [file, readFileSync(file)]));
  let [edition, engine] = [0, user.engine()];

  const onFile = (change: (file: string, share: number) => void) =>
    fc.tuple(fc.nat(), fc.nat(99)).map(([pick, percent]) => () => {
      const files = user.files();
      if (files.length > 0) change(files[pick % files.length]!, percent / 100);
    });
  const rewrite = (change: (bytes: Buffer, at: number) => Uint8Array) =>
    onFile((file, share) => writeFileSync(file, change(readFileSync(file), Math.floor(statSync(file).size * share))));
  const event = fc.oneof(
    rewrite((bytes, at) => bytes.subarray(0, at)),
    rewrite((bytes, at) => bytes.map((byte, position) => (position === at ? byte ^ 1 : byte))),
    onFile((file) => rmSync(file)),
    onFile((file) => writeFileSync(file, earlier.get(file)!)),
    onFile((file) => writeFileSync(file, readFileSync(user.files()[0]!))),
    fc.constant(() => rmSync(user.folder, { recursive: true, force: true })),
    fc.constant(() => void (engine = user.engine())),
    fc.nat(2).map((next) => () => user.write({ 'kiln/CHANGELOG.md': editions[(edition = next)]! })),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 4 }), fc.constantFrom(...TEXTS), async (events, text) => {
      for (const happen of events) happen();
      const key = `${edition} ${text}`;
      if (!expected.has(key)) expected.set(key, await uncached(user, text));
      expect(await answer(engine, searchFor(text))).toBe(expected.get(key));
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
});

test('a cache that cannot be written changes no result', async () => {
  const user = await library();
  rmSync(user.folder, { recursive: true });
  writeFileSync(user.folder, '');
  expect(await answer(user.engine(), searchFor('heat'))).toBe(await uncached(user, 'heat'));
});

test('a page is of the new text where another process has changed the source since the search', async () => {
  const user = await library();
  const [app, query] = [user.engine(), searchFor('light')];
  await app.call('list', { query });
  user.write({ 'kiln/CHANGELOG.md': changelog({ '1.0.0': ['Stack the wood.', 'Light it again.'] }) });
  await user.call('refresh', { sources: ['kiln'] });
  const { rows } = await app.call('rows', { query, offset: 0, limit: 10 });
  expect(rows).toMatchObject([{ entry: { text: 'Light it again.' } }]);
});

test('a copy that was written without its metadata, as by a kill, is searched as it is', async () => {
  const user = reviewer();
  const [old, fresh] = await Promise.all(
    ['Stack the wood.', 'Light the wood.'].map(async (text) => {
      const { sources } = await user.call('add', { text: changelog({ '1.0.0': [text] }) });
      return sources[0]!.id;
    }),
  );
  const copyOf = (id = '') => path.join(user.settings.home, 'sources', id, 'copy.json');
  cpSync(copyOf(fresh), copyOf(old));
  expect(await user.rows({ view: 'search', text: 'wood', source: old })).toMatchObject([
    { entry: { text: 'Light the wood.' } },
  ]);
});

test('a source takes its cache along when it is removed', async () => {
  const user = await library();
  const { sources } = await user.call('library', {});
  await user.call('remove', { source: 'kiln' });
  expect(readdirSync(user.folder)).toEqual(sources.filter(({ name }) => name === 'wheel').map(({ id }) => id));
});

test('hits have a source’s new name', async () => {
  const user = await library();
  const app = user.engine();
  await app.call('list', { query: searchFor('light') });
  await app.call('rename', { source: 'kiln', name: 'furnace' });
  expect((await app.call('list', { query: searchFor('light') })).rows).toMatchObject([{ sourceName: 'furnace' }]);
});

test('hits have their marks, also after the entry is reworded', async () => {
  const user = await library();
  await user.mark('kiln', 'max_heat', { note: 'ask the potters' });
  expect(await user.notes(searchFor('max_heat'))).toEqual(['ask the potters']);
  user.write({ 'kiln/CHANGELOG.md': KILN.replace('is now 1200', 'is now about 1200') });
  expect(await user.notes(searchFor('max_heat'))).toEqual(['ask the potters']);
  expect(await user.notes(searchFor('light'))).toEqual([undefined]);
});

test.each<Filter>([
  { kinds: ['deprecated'], hints: true },
  { kinds: ['fixed'], groups: ['acme.glaze'] },
  { subject: 'Oven' },
  { subject: 'acme.clay.oven' },
  { subject: 'brush_wide' },
])('the filter %j keeps the hits that it keeps in any list', async (filter) => {
  const user = await library();
  const kept = (await user.rows(searchFor('version:>0'))).filter(({ entry }) => entryFilter(filter)(entry));
  expect(kept).not.toEqual([]);
  expect(await user.rows(searchFor('version:>0', filter))).toEqual(kept);
});

test('a search that is cancelled while it indexes does not spoil the next', async () => {
  const user = await library();
  rmSync(user.folder, { recursive: true });
  const [app, cancel] = [user.engine(), new AbortController()];
  const task = { signal: cancel.signal, report: () => setImmediate(() => cancel.abort()) };
  await expect(app.call('list', { query: searchFor('heat') }, task)).rejects.toThrow(/abort/);
  expect(await answer(app, searchFor('heat'))).toBe(await uncached(user, 'heat'));
});
