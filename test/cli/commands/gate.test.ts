import { readFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { installCollections, pluginFile } from '../../support/impact.ts';
import { relnotes } from '../../support/relnotes.ts';

const pin = (version: string) => ({
  'requirements.yml': `collections:\n  - name: acme.pond\n    version: ${version}\n`,
});
const PLAY = `- hosts: all
  tasks:
    - acme.pond.pump:
        rate: 2
    - acme.pond.pump:
        colour: red
`;

/** A branch that bumps acme.pond, whose new version has lost an alias and an option. */
function bumped() {
  const notes = Object.entries({
    '1.0.0': { speed: { aliases: ['rate'] }, colour: {} },
    '2.0.0': { speed: {} },
  }).flatMap(([version, options]) => {
    const files = { 'plugins/modules/pump.py': pluginFile(options) };
    return ['--notes', `acme.pond=${installCollections(version, { 'acme.pond': { files } })('acme.pond')}`];
  });
  const repository = tempRepository();
  repository.commit({ ...pin('1.0.0'), 'site.yml': PLAY });
  repository.run('checkout', '-b', 'bump');
  repository.commit(pin('2.0.0'));
  /** Each call has an empty data folder. */
  const run = (cwd: string, ...args: string[]) =>
    relnotes([...args, ...notes, '--offline'], { settings: testSettings({ cwd }) });
  function freshCopy() {
    const copy = tempFolder();
    git(copy, ['clone', repository.folder, '.']);
    return copy;
  }
  return { repository, run, freshCopy };
}

test('a bump turns the gate red, a fix and a waiver green, and a new use red again', async () => {
  const { repository, run, freshCopy } = bumped();
  const here = (...args: string[]) => run(repository.folder, ...args, '--base', 'main');
  const gate = (copy: string) => run(copy, 'impact', '.', '--base', 'origin/main', '--fail-on', 'affected');
  expect((await gate(freshCopy())).status).toBe(1);

  expect((await here('fix', '.', '--write')).status).toBe(0);
  expect(readFileSync(path.join(repository.folder, 'site.yml'), 'utf8')).toBe(PLAY.replace('rate', 'speed'));
  const [{ findings }] = JSON.parse((await here('impact', '.', '--json')).stdout).dependencies;
  const left = findings.filter(({ level }: { level: string }) => level === 'affected');
  expect(left).toMatchObject([{ uses: [{ line: 6 }] }]);
  expect((await here('accept', '.', left[0].id)).stderr).toContain('--reason');
  expect((await here('accept', '.', left[0].id, '--reason', 'Never run.')).stdout).toContain(`Waived ${left[0].id}`);
  repository.commit({});

  const copy = freshCopy();
  expect(await gate(copy)).toMatchObject({ status: 0, stdout: expect.stringContaining('Never run.') });
  writeFiles(copy, { 'site.yml': `${PLAY.replace('rate', 'speed')}    - acme.pond.pump:\n        colour: blue\n` });
  expect(await gate(copy)).toMatchObject({ status: 1, stdout: expect.stringContaining('new use') });
});

test('with nothing bumped it says so and passes', async () => {
  const { repository, run } = bumped();
  expect(await run(repository.folder, 'impact', '.', '--base', 'HEAD', '--fail-on', 'general')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No dependency changed version since HEAD'),
  });
});

test('the jobs in the manual are valid YAML, and their commands find the bump', async () => {
  const { repository, run, freshCopy } = bumped();
  const manual = readFileSync(new URL('../../../docs/ci.md', import.meta.url), 'utf8');
  const jobs = Array.from(manual.matchAll(/```yaml\n(.*?)```/gs), ([, text = '']) => JSON.stringify(load(text))).join();
  const commands = Array.from(jobs.replaceAll('\\"', '').matchAll(/"relnotes (impact [^">]*)/g), ([, text = '']) =>
    text
      .replace('$GITHUB_BASE_REF', 'main')
      .replace('$CI_MERGE_REQUEST_DIFF_BASE_SHA', repository.run('rev-parse', 'main')),
  );
  const copy = freshCopy();
  const results = [];
  for (const command of commands) {
    const { status, stdout } = await run(copy, ...command.trim().split(' '));
    results.push([status, stdout.includes('site.yml')]);
  }
  expect(results).toEqual([
    [1, true],
    [0, true],
    [1, true],
  ]);
});
