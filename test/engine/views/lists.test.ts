import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Filter, ListQuery } from '../../../engine/api.ts';
import type { Engine } from '../../../engine/engine.ts';
import { entryRows, KETTLE, kettleEngine, withRelease } from '../../support/kettle.ts';

async function outlineOf(engine: Engine, query: ListQuery) {
  return (await engine.call('list', { query })).outline.map(({ title, count }) => `${title} ${count}`);
}

describe('a timeline', () => {
  test('has each version, then the text that stands under none', async () => {
    const { engine, source } = await kettleEngine();
    expect(await outlineOf(engine, { view: 'timeline', source })).toEqual([
      '2.1.0 2',
      '2.0.0 3',
      '1.1.0 1',
      '1.0.0 1',
      'Under no version 1',
    ]);
  });

  test('points out a breaking entry in a minor release, and keeps guesses apart', async () => {
    const { engine, source } = await kettleEngine();
    const { versions } = await engine.call('source', { source });
    expect(versions.map(({ unexpectedBreaking }) => unexpectedBreaking)).toEqual([
      [{ group: null, count: 1 }],
      undefined,
      undefined,
      undefined,
    ]);
    expect(versions[2]).toMatchObject({ counts: { changed: 1 }, hinted: { deprecated: 1 } });
  });

  test.each<[Filter, string[]]>([
    [{ kinds: ['deprecated'] }, ['2.0.0']],
    [{ kinds: ['deprecated'], hints: true }, ['2.0.0', '1.1.0']],
    [{ subject: 'lid' }, ['2.1.0', '2.0.0', '1.1.0']],
    [{ subject: 'lid', kinds: ['fixed'] }, ['2.1.0']],
    [{ groups: ['none'] }, []],
  ])('filters by %j', async (filter, versions) => {
    const { engine, source } = await kettleEngine();
    expect((await entryRows(engine, { view: 'timeline', source, filter })).map((row) => row.version)).toEqual(versions);
  });

  test('offers its subjects, most frequent first', async () => {
    const { engine, source } = await kettleEngine();
    expect((await engine.call('subjects', { query: { view: 'timeline', source } })).slice(0, 2)).toEqual([
      { name: 'lid', count: 3 },
      { name: 'spout', count: 2 },
    ]);
  });

  test('pages join up, and a row can be asked for by its key', async () => {
    const { engine, source } = await kettleEngine();
    const query = { view: 'timeline', source };
    const { rows, total } = await engine.call('list', { query });
    const pages = await Promise.all([0, 8, 16].map((offset) => engine.call('rows', { query, offset, limit: 8 })));
    expect(pages.flatMap((page) => page.rows)).toEqual(rows);
    expect(rows).toHaveLength(total);

    const around = await engine.call('list', { query, around: rows[10]?.key, limit: 4 });
    expect(around).toMatchObject({ anchor: 10, offset: 8, rows: rows.slice(8, 12) });
  });

  test("gives an entry's source lines", async () => {
    const { engine, source } = await kettleEngine();
    const { file, entry } = (await entryRows(engine, { view: 'timeline', source }))[0]!;
    expect(await engine.call('sourceLines', { source, file, line: entry.line, endLine: entry.endLine })).toEqual({
      line: 9,
      lines: ['- spout - the `angle` option is now required.'],
    });
  });
});

describe('a diff', () => {
  test.each([
    [undefined, ['Breaking 1', 'Removed 1', 'Deprecated 1', 'Added 1', 'Fixed 1']],
    ['version', ['2.1.0 2', '2.0.0 3']],
    ['subject', ['spout 2', 'whistle 1', 'lid 2', 'timer 1']],
    ['deadline', ['Removal in 3.0.0 1']],
  ] as const)('groups by %s', async (groupBy, outline) => {
    const { engine, source } = await kettleEngine();
    const query = { view: 'diff', source, from: '1.1.0', groupBy } as const;
    expect(await outlineOf(engine, query)).toEqual(outline);
    const keys = (await engine.call('list', { query })).rows.map(({ key }) => key);
    expect(new Set(keys).size).toBe(keys.length);
  });

  test('follows its file', async () => {
    const { engine, source, file } = await kettleEngine();
    const query = { view: 'diff', source, from: '2.0.0' } as const;
    expect(await entryRows(engine, query)).toHaveLength(2);
    writeFileSync(file, withRelease(KETTLE, '2.2.0'));
    expect(await entryRows(engine, query)).toHaveLength(3);
  });

  test('counts review progress, and a reworded entry is left to do again', async () => {
    const { engine, source, file } = await kettleEngine();
    const query = { view: 'diff', source, from: '2.0.0', filter: { review: 'left' } } as const;
    const [row] = await entryRows(engine, query);
    await engine.call('mark', { target: row?.target, status: 'done', note: '' });
    expect(await engine.call('list', { query })).toMatchObject({
      entryCount: 1,
      review: { total: 2, done: 1, left: 1 },
    });

    writeFileSync(file, KETTLE.replace('is now required', 'is now always required'));
    expect((await entryRows(engine, query))[0]?.mark).toMatchObject({ status: 'done', earlierText: row?.entry.text });
  });

  test('says in its report that it is filtered', async () => {
    const { engine, source } = await kettleEngine();
    const of = { view: 'diff', source, from: '1.0.0', filter: { kinds: ['removed'] } };
    const { text } = await engine.call('export', { of, format: 'markdown' });
    expect(text).toContain('1 of 6 entries');
    expect(text).toContain('the module is gone');
    expect(text).not.toContain('rattle');
  });
});

test('a comparison sorts entries by status, with a word diff for the reworded', async () => {
  const revised = withRelease(KETTLE, '2.2.0')
    .replace('for an hour', 'for half an hour')
    .replace('- First release.', '');
  const { engine, source } = await kettleEngine({ 'revised.md': revised });
  const query = { view: 'compare', old: { source }, new: { source: 'revised.md' } } as const;
  expect(await outlineOf(engine, query)).toEqual(['New 1', 'Reworded 1', 'Repeated 5', 'Dropped 1']);
  const [reworded] = await entryRows(engine, { ...query, filter: { statuses: ['reworded'] } });
  expect(reworded?.wordDiff?.filter(({ type }) => type !== 'same').map(({ text }) => text.trim())).toEqual(['half']);
});

test('a search covers the library, and its hits have different keys', async () => {
  const { engine } = await kettleEngine({ 'pot/CHANGELOG.md': KETTLE });
  await engine.call('add', { addresses: ['pot'] });
  const hits = await entryRows(engine, { view: 'search', text: 'whistle' });
  expect(hits.map(({ sourceName }) => sourceName).sort()).toEqual(['kettle', 'pot']);
  expect(hits[0]?.key).not.toBe(hits[1]?.key);
});
