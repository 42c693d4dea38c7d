import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { testSettings, writeFiles } from '../support/folders.ts';
import { relnotes } from '../support/relnotes.ts';
import { changelog } from '../support/reviewer.ts';

test('processes that search, refresh and lose their cache at once all give the same hits', async () => {
  const settings = testSettings();
  const names = ['kiln', 'wheel', 'glaze'];
  for (const name of names) {
    const entries = Array.from({ length: 400 }, (_, at) => `Mend part ${at} of the ${name}.`);
    writeFiles(settings.cwd, { [`${name}/CHANGELOG.md`]: changelog({ '1.0.0': entries }) });
  }
  const run = (...args: string[]) => relnotes([...args, '--offline'], { settings });
  await run('add', ...names);
  const search = () => run('search', 'part 7', '--json');
  const expected = await search();
  expect(JSON.parse(expected.stdout).total).toBe(33);

  for (const name of names) {
    rmSync(path.join(settings.home, 'cache'), { recursive: true, force: true });
    const [, ...results] = await Promise.all([run('refresh', name), search(), search(), search()]);
    expect(results).toEqual([expected, expected, expected]);
  }
});
