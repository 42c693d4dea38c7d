/** A diff has one coverage, which the terminal, the JSON, every report and the exit code show. */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Settings } from '../../engine/settings.ts';
import type { Files } from '../support/folders.ts';
import { KETTLE, kettleSettings } from '../support/kettle.ts';
import { relnotes } from '../support/relnotes.ts';
import { startFileServer } from '../support/web-server.ts';

const PLAY = '- hosts: all\n  tasks:\n    - acme.web.site:\n';

function gate(settings: Settings, ...args: string[]) {
  return relnotes(['diff', ...args, '--fail-on', 'security'], { settings });
}

async function coverageOf(settings: Settings, ...args: string[]) {
  const { status, stdout } = await gate(settings, ...args, '--json', '--offline');
  const { complete, unchecked } = JSON.parse(stdout);
  return { status, complete, unchecked };
}

const incomplete = (reason: RegExp) => ({ status: 3, complete: false, unchecked: [expect.stringMatching(reason)] });

test.each<[string, Files, string[], RegExp]>([
  [
    'a newer changelog is unreadable',
    { 'kettle/CHANGELOG.md': '\0', 'kettle/CHANGELOG_v2.md': KETTLE },
    [],
    /CHANGELOG\.md/,
  ],
  ['a guide is unreadable', { 'kettle/UPGRADE-2.0.md': '\0' }, ['2.1.0'], /UPGRADE-2\.0\.md/],
  [
    'a break stands under no version',
    { 'kettle/CHANGELOG.md': KETTLE.replace('[2.1.0] - 2025-03-01', 'Spring') },
    [],
    /1 risky entry stands under no version/,
  ],
  ['the subject is mistyped', {}, ['--subject', 'whistel'], /subject whistel/],
  ['the group is mistyped', {}, ['--group', 'acme.tea'], /group acme\.tea/],
  ['the project is empty', { 'site/README.md': '' }, ['--project', 'site'], /No Ansible file/],
  [
    'the project is partly unread',
    { 'site/a.yml': PLAY, 'site/b.yml': `${PLAY}  - [` },
    ['--project', 'site'],
    /b\.yml/,
  ],
])('a diff is incomplete where %s', async (_, files, args, reason) => {
  expect(await coverageOf(kettleSettings(files), 'kettle', '1.0.0', ...args)).toEqual(incomplete(reason));
});

test.each([[[]], [['--markdown']], [['--export', 'checklist']], [['--export', 'html']], [['--export', 'json']]])(
  'the output of %j says so too',
  async (format) => {
    const { status, stdout } = await gate(
      kettleSettings({ 'kettle/UPGRADE-2.0.md': '\0' }),
      'kettle',
      '1.0.0',
      ...format,
    );
    expect(status).toBe(3);
    expect(stdout).toMatch(/Incomplete|"complete": false/);
    expect(stdout).toContain('UPGRADE-2.0.md');
    expect(stdout).not.toContain('Complete');
  },
);

test.each([
  ['--project', 'nowhere'],
  ['--project', ''],
  ['--group', ''],
  ['--subject', ' '],
  ['--subject', 'spout', '--subject', 'lid'],
])('%s "%s" is a wrong call', async (...filter) => {
  expect((await gate(kettleSettings(), 'kettle', '1.0.0', ...filter)).status).toBe(2);
});

test('an unclosed code block counts only for a range that it touches', async () => {
  const settings = kettleSettings({ 'open.md': KETTLE.replace('### Breaking', '- Write this:\n```\n### Security') });
  expect(await coverageOf(settings, 'open.md', '1.0.0')).toEqual(incomplete(/never closed.*may hide changes/));
  expect(await coverageOf(settings, 'open.md', '1.0.0', '1.1.0')).toMatchObject({ status: 0 });
});

test('a project that is read whole is complete', async () => {
  expect((await gate(kettleSettings({ 'site/a.yml': PLAY }), 'kettle', '1.0.0', '--project', 'site')).status).toBe(0);
});

test.each([[['--already-had']], [['--guides']], [['--group-by', 'deadline']]])(
  'listing %j does not hide a failing change',
  async (part) => {
    const args = ['diff', 'kettle', '1.0.0', '--fail-on', 'breaking', ...part];
    expect((await relnotes(args, { settings: kettleSettings() })).status).toBe(1);
  },
);

describe('a stored copy that is years old', () => {
  async function oldCopy() {
    const files = { 'teapot/CHANGELOG.md': KETTLE };
    const server = await startFileServer(files);
    const settings = kettleSettings();
    const added = await relnotes(['add', `${server.url}/teapot/CHANGELOG.md`, '--json'], { settings });
    const folder = path.join(settings.home, 'sources', JSON.parse(added.stdout).sources[0].id);
    for (const name of readdirSync(folder).filter((each) => each.endsWith('.json'))) {
      const file = path.join(folder, name);
      writeFileSync(file, readFileSync(file, 'utf8').replace(/("fetchedAt": ?")\d{4}/, '$12020'));
    }
    files['teapot/CHANGELOG.md'] = KETTLE.replace('## [', '## [2.2.0]\n\n### Security\n\n- Scalding.\n\n## [');
    return settings;
  }

  test('is refreshed for a range that ends at the newest', async () => {
    expect((await gate(await oldCopy(), 'teapot', '1.0.0')).status).toBe(1);
  });

  test.each([[[]], [['2.x']]])('cannot vouch for %j offline', async (to) => {
    expect(await coverageOf(await oldCopy(), 'teapot', '1.0.0', ...to)).toEqual(incomplete(/years ago/));
  });

  test('serves for a range between two of its versions, and gives its age', async () => {
    expect(await gate(await oldCopy(), 'teapot', '1.0.0', '2.1.0', '--offline')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/teapot was read \d+ years ago/),
    });
  });
});
