/** "Nothing found" never stands for "could not look". */

import { describe, expect, test } from 'vitest';
import type { Files } from '../support/folders.ts';
import { KETTLE, kettleSettings } from '../support/kettle.ts';
import { relnotes } from '../support/relnotes.ts';
import { startFileServer } from '../support/web-server.ts';

function commandsOn(files: Files = {}) {
  const settings = kettleSettings(files);
  return { settings, run: (...args: string[]) => relnotes(args, { settings }) };
}

describe('a source that is only partly read', () => {
  const run = (...args: string[]) => commandsOn({ 'kettle/CHANGELOG_v3.md': '\0' }).run(...args);

  test.each([
    [['add', 'kettle'], 'stdout'],
    [['show', 'kettle'], 'stderr'],
    [['show', 'kettle', '3.0.0'], 'stderr'],
    [['compare', 'kettle', 'kettle/CHANGELOG.md'], 'stderr'],
    [['search', 'lid', 'kettle'], 'stderr'],
    [['search', 'lid', 'kettle', '--markdown'], 'stdout'],
  ] as const)('is named by %j', async (args, stream) => {
    expect((await run(...args))[stream]).toMatch(/partly read\. .*v3\.md is a binary file/i);
  });
});

test('a copy whose server is gone cannot vouch for the newest version', async () => {
  const server = await startFileServer({ 'teapot/CHANGELOG.md': KETTLE });
  const { run } = commandsOn();
  const diff = ['diff', `${server.url}/teapot/CHANGELOG.md`, '1.0.0', '--fail-on', 'security'];
  expect((await run(...diff)).status).toBe(0);
  await server.stop();
  expect(await run(...diff)).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('newer releases may be missing'),
  });
});

test('a folder with no project in it does not pass --fail-on', async () => {
  const { run } = commandsOn();
  for (const format of [[], ['--markdown']]) {
    expect(await run('impact', 'kettle', '--fail-on', 'affected', ...format)).toMatchObject({
      status: 3,
      stdout: expect.stringContaining('No Ansible or Terraform file'),
    });
  }
});

test.each([
  [['--subject', 'whistel'], /has the subject whistel/],
  [['--group', 'acme.tea'], /has the group acme\.tea/],
  [['--subject', 'whistle'], /^$/],
])('%j is reported only if no version has it', async (filter, notice) => {
  expect((await commandsOn().run('diff', 'kettle', '2.0.0', ...filter)).stderr).toMatch(notice);
});

test.each([
  [Buffer.from('## 1.0.0\n\n- Serve café.\n', 'latin1'), /notes\.md:3: .*not UTF-8/],
  ['## 1.0.0\n\n<<<<<<< HEAD\n- Tea.\n=======\n- Coffee.\n>>>>>>> other\n', /notes\.md:3: A merge conflict/],
])('harm to a file is named, with its line (%#)', async (content, warning) => {
  const { run } = commandsOn({ 'notes.md': content });
  expect(await run('show', 'notes.md')).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
});

test('a warning is printed with the version that it is on, and counted with others', async () => {
  const { run } = commandsOn({ 'notes.rst': '2.0.0\n=====\n\n- Tea.\n\n1.0.0\n=====\n\n- A ``lid.\n' });
  expect((await run('show', 'notes.rst', '1.0.0')).stderr).toMatch(/^relnotes: notes\.rst:9: .*never closed\.\n$/);
  expect((await run('diff', 'notes.rst', '1.0.0')).stderr).toMatch(/^relnotes: .* 1 warning on other lines.*\n$/);
});

test.each([
  [{ 'tea/CHANGELOG.md': '<!DOCTYPE html>\n<html><body><h2>1.0.0</h2></body></html>' }, /It is HTML/],
  [{ 'tea/CHANGELOG.md': 'Written at each release.\n', 'tea/.git/HEAD': '' }, /Open its folder/],
])('a file with no versions comes with a way on (%#)', async (files, advice) => {
  const { run } = commandsOn(files);
  expect(await run('show', 'tea/CHANGELOG.md')).toMatchObject({ status: 2, stderr: expect.stringMatching(advice) });
});
