import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareItems } from '../../engine/compare/compare.ts';
import { indexInMemory } from '../../engine/search/indexed-source.ts';
import { searchSources } from '../../engine/search/search.ts';
import { timelineItems } from '../../engine/views/item.ts';
import { corpusPath } from '../support/corpus.ts';
import { sourceOf } from '../support/notes.ts';

const read = (folder: string, file: string) =>
  sourceOf(folder, { [file]: readFileSync(corpusPath(folder, file), 'utf8') });

const guide = async (major: number) =>
  timelineItems(await read(`ansible-package/${major}`, `porting_guide_${major}.rst`));

test('a mistyped search finds the three workspace entries of cloud.terraform', async () => {
  const { total, page } = await searchSources(
    [await indexInMemory(await read('cloud.terraform', 'CHANGELOG.rst'))],
    'workspce',
    undefined,
    {},
  );
  expect((await page(0, total))?.map(({ entry }) => entry.line)).toEqual([60, 62, 63]);
});

test('guide 13 repeats 55 list entries of guide 12', async () => {
  const items = await compareItems(await guide(12), await guide(13), {});
  expect(items.filter(({ entry, status }) => status === 'repeated' && !entry.form)).toHaveLength(55);
});

test('a guide compared with itself has only repeated entries', async () => {
  const items = await compareItems(await guide(13), await guide(13), {});
  expect(items.map(({ status }) => status)).toEqual((await guide(13)).map(() => 'repeated'));
});

test('finds nearly every real entry again after one of its words is changed', async () => {
  const older = timelineItems(await read('ansible-package/12', 'CHANGELOG-v12.rst')).filter(
    ({ entry }) => entry.text.split(' ').length > 7,
  );
  const newer = older.map((item) => {
    const words = item.entry.text.split(' ');
    return { ...item, entry: { ...item.entry, text: words.with(words.length >> 1, 'altered').join(' ') } };
  });
  const reworded = (await compareItems(older, newer, {})).map(
    ({ oldText }, at) => oldText && oldText === older[at]?.entry.text,
  );
  expect(reworded.filter((right) => right).length / older.length).toBeGreaterThan(0.95);
  expect(reworded.filter((right) => right === false).length / older.length).toBeLessThan(0.005);
});
