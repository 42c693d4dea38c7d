import { expect, test } from 'vitest';
import { KETTLE, kettleSettings } from '../../support/kettle.ts';
import { relnotes } from '../../support/relnotes.ts';

test('a source is named as it is added, renamed, and still found by its own name', async () => {
  const settings = kettleSettings();
  const run = async (...args: string[]) => (await relnotes(args, { settings })).stdout;
  expect(await run('add', 'kettle', '--name', 'Office')).toMatch(/^Office /);
  expect(await run('rename', 'office', 'Home')).toMatch(/^Home /);
  expect(await run('rename', 'kettle')).toMatch(/^kettle /);
});

test('notes are joined to a source, listed and dropped', async () => {
  const settings = kettleSettings({ 'new/CHANGELOG.md': '## 3.0.0\n\n- Pour.\n', 'old.md': KETTLE });
  const run = async (...args: string[]) => (await relnotes(args, { settings })).stdout;
  await run('add', 'old.md', '--to', 'new');
  expect(await run('list')).toMatch(/5 versions.*With notes from.*old\.md/s);
  expect(await run('remove', 'new', '--fill', 'old.md')).toMatch(/^new +3\.0\.0 +1 version /);
});
