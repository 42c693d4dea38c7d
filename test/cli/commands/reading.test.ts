import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { built } from '../../support/built.ts';
import { KETTLE, kettleSettings, withRelease } from '../../support/kettle.ts';
import { processOptions, relnotes } from '../../support/relnotes.ts';

const FILE = 'kettle/CHANGELOG.md';
const [NEWER = '', OLDER = ''] = KETTLE.split(/(?=## \[1\.1\.0)/);

const run = (...args: string[]) =>
  relnotes(args, {
    settings: kettleSettings({ 'newer.md': NEWER, 'older.md': OLDER, 'next.md': withRelease(NEWER, '2.2.0') }),
  });
const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);

describe('show', () => {
  test('prints one version readably', async () => {
    expect(await run('show', FILE, 'v2.1')).toEqual({
      status: 0,
      stderr: '',
      stdout: [
        'kettle 2.1.0  2 entries',
        '',
        '2.1.0  2025-03-01',
        '  ! 1 breaking entry in a minor or patch release',
        '  Breaking',
        '  - spout - the angle option is now required.',
        '  Fixed',
        '  - lid - stop the rattle at full boil.',
        '',
      ].join('\n'),
    });
  });

  test.each([
    ['## 2.0.0\n\n- Write this:\n\n  ```yaml\n  lid:\n    open: true\n  ```\n\n  1. Then boil.\n'],
    ['2.0.0\n=====\n\n- Write this::\n\n    lid:\n      open: true\n\n  1. Then boil.\n'],
  ])('keeps the lines of a block of code (%#)', async (input) => {
    const { stdout } = await relnotes(['show', '-'], { input });
    expect(stdout).toContain('Write this:\n      lid:\n        open: true\n    1. Then boil.\n');
  });

  test('prints the model as JSON', async () => {
    const { name, versions, warnings } = await json('show', FILE);
    expect({ name, warnings, count: versions.length }).toEqual({ name: 'kettle', warnings: [], count: 4 });
    expect(versions[0]).toMatchObject({ version: '2.1.0', date: '2025-03-01' });
    expect(versions[0].sections[0]).toMatchObject({
      title: 'Breaking',
      kind: 'breaking',
      entries: [{ id: expect.any(String), kind: 'breaking', hints: [], subjects: ['spout'], line: 9 }],
    });
  });

  test('filters its JSON too', async () => {
    const { versions } = await json('show', FILE, '--kind', 'removed');
    expect(versions).toMatchObject([{ version: '2.0.0', sections: [{ kind: 'removed' }] }]);
  });

  test('reads standard input, in UTF-16 too', async () => {
    const input = Buffer.from(`\ufeff${KETTLE.replaceAll('\n', '\r\n')}`, 'utf16le');
    const { stdout } = await relnotes(['show', '-', '--json'], { input });
    expect(JSON.parse(stdout).versions[1].sections).toEqual((await json('show', FILE)).versions[1].sections);
  });
});

describe('diff', () => {
  test('gives what comes after FROM, up to and including TO', async () => {
    const diff = await json('diff', FILE, '1.0.0', '2.0.0');
    expect(diff).toMatchObject({ from: '1.0.0', to: '2.0.0', complete: true, gaps: [] });
    expect(diff.entries.map((entry: { version: string }) => entry.version)).toEqual([
      '2.0.0',
      '2.0.0',
      '2.0.0',
      '1.1.0',
    ]);
  });

  test('leads with risky kinds, tags versions, and says when it is a downgrade', async () => {
    const { stdout } = await run('diff', FILE, '2.1.0', '1.1.0');
    expect(stdout).toMatch(/downgrade.*Complete.*Breaking \(1\)\n {2}- \[2\.1\.0\] spout.*Removed.*Fixed/s);
  });

  test.each([
    [[FILE, '1.0.0', '--fail-on', 'breaking,removed'], 1],
    [[FILE, '1.0.0', '--fail-on', 'risky', '--kind', 'fixed'], 1],
    [[FILE, '1.0.0', '--fail-on', 'removed', '--subject', 'lid'], 0],
    [[FILE, '1.0.0', '--fail-on', 'security'], 0],
    [[FILE, '1.0.0', '1.1.0', '--fail-on', 'deprecated'], 0],
    [[FILE, '1.0.0', '1.1.0', '--fail-on', 'deprecated', '--hints'], 1],
    [[FILE, 'v1.0.0..v1.1.0', '--fail-on', 'removed'], 0],
    [[FILE, '1.1.0...2.0.0', '--fail-on', 'removed'], 1],
    [[FILE, '2.0.0..', '--fail-on', 'breaking'], 1],
    [[FILE, '1.0.0', '--fail-on', 'removed', '--subject', 'acme.kettle.whistle'], 1],
    [['newer.md', '1.0.0'], 0],
    [['newer.md', '1.0.0', '--fail-on', 'security'], 3],
    [['newer.md', '1.0.0', '--fail-on', 'breaking'], 1],
    [['newer.md', '1.0.0', '--fail-on', 'security', '--fill-from', 'older.md'], 0],
  ])('%j exits with %i', async (args, status) => {
    expect((await run('diff', ...args)).status).toBe(status);
  });

  test.each([[[]], [['--markdown']]])('names a gap with %j', async (format) => {
    expect((await run('diff', 'newer.md', '1.0.0', ...format)).stdout).toMatch(/incomplete/i);
  });
});

test('search forgives a typo, and limits only what it is asked to', async () => {
  expect(await json('search', 'whistel', FILE)).toMatchObject({
    total: 1,
    hits: [{ source: 'kettle', version: '2.0.0', kind: 'removed' }],
  });
  expect(await json('search', 'subject:lid', FILE, '--limit', '1')).toMatchObject({ total: 3, hits: { length: 1 } });
  expect((await run('search', 'rattle', FILE)).stdout).toContain('[2.1.0] Fixed: lid - stop the rattle');
});

test.skipIf(process.platform === 'win32')('reads the pipes that a shell makes for <(…)', async () => {
  const { cwd, env } = processOptions({ settings: kettleSettings({ 'next.md': withRelease(KETTLE, '2.2.0') }) });
  const program = [process.execPath, path.join(await built('node'), 'node/relnotes.js')];
  const script = `"$0" "$1" compare <(cat ${FILE}) <(cat next.md) --json`;
  const { stdout } = await promisify(execFile)('bash', ['-c', script, ...program], { cwd, env });
  expect(JSON.parse(stdout).counts).toEqual({ new: 1, reworded: 0, repeated: 7, dropped: 0 });
});

test('compare gives each entry a status, and warns about the dropped', async () => {
  const { entries } = await json('compare', FILE, 'next.md', '--status', 'new,dropped');
  expect(entries.map((entry: { status: string }) => entry.status).sort()).toEqual(['dropped', 'dropped', 'new']);
  expect((await run('compare', FILE, 'next.md')).stdout).toContain('Dropped does not mean resolved');
});

test.each([
  [['show', 'nothing/here.md'], /does not exist/],
  [['show', FILE, '2.0.5'], /2\.0\.5.*2\.0\.0/],
  [['show', FILE, '--guide'], /has no guide/],
  [['diff', FILE], /missing required argument/],
  [['diff', FILE, '1.0.0', '--fail-on', 'scary'], /Choose from breaking/],
  [['diff', FILE, '1.0.0', '--json', '--markdown'], /cannot be used with/],
  [['search', ' ', FILE], /query is empty/],
  [['dif', FILE, '1.0.0'], /dif does not exist.*Nor is it a command/],
  [['remove', 'teapot'], /teapot does not exist.*in the library/],
  [['search', 'lid'], /nothing to search/],
  [['compare', '-', '-'], /not a changelog|only once/],
  [['impact', '.', '--to', '7.0.0'], /name of the dependency/],
  [['serve', '--port', 'eighty'], /whole number/],
])('%j exits with 2 and a plain message', async (args, message) => {
  const { status, stdout, stderr } = await run(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('--help names every command and the exit codes', async () => {
  const { status, stdout } = await run('--help');
  expect(status).toBe(0);
  for (const name of ['serve', 'show', 'diff', 'search', 'add', 'list', 'refresh', 'remove', 'impact', 'compare']) {
    expect(stdout).toMatch(new RegExp(`^ {2}${name} `, 'm'));
  }
  expect(stdout).toContain('Exit codes');
  expect(stdout).not.toContain('Commands:');
});

test.each([[[]], [['--json']], [['--markdown']], [['--export', 'json']], [['--export', 'html']]])(
  'control characters in a changelog never reach the terminal with %j',
  async (format) => {
    const input = '## 1.0.0\n### Fixed \x1b[2J\n- Clear \x1b]0;title\x07 the \x9b31m screen \u202e.\n';
    const { stdout, stderr } = await relnotes(['show', '-', ...format], { input });
    expect(stdout).toContain('screen');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test.each(['Warm the pot.', 'Warm the caf\u00e9.', 'Warm the \x7f pot.'])(
  'JSON gives %j back, and is printable',
  async (text) => {
    const { stdout } = await relnotes(['show', '-', '--json'], { input: `## 1.0.0\n\n- ${text}\n` });
    expect(JSON.parse(stdout).versions[0].sections[0].entries[0].text).toBe(text);
    expect(stdout.trimEnd()).not.toMatch(/\p{Cc}/u);
  },
);

test('long lists are whole in JSON, also beside a wide character', async () => {
  const versions = Array.from({ length: 333 }, (_, minor) => `1.${333 - minor}.0`);
  const input = versions.map((version) => `## ${version}\n\n- Step ${version} → on.\n`).join('\n');
  const shown = JSON.parse((await relnotes(['show', '-', '--json'], { input })).stdout);
  expect(shown.versions).toMatchObject(
    versions.map((version, index) => ({
      sections: [{ entries: [{ text: `Step ${version} → on.`, line: index * 4 + 3 }] }],
    })),
  );
});

test('each command gives the links of an entry as JSON, those in the heading of a topic too', async () => {
  const pull = (number: number) => ({ label: `#${number}`, url: `https://github.com/acme/pot/pull/${number}` });
  const linked = (number: number) => `[#${number}](${pull(number).url})`;
  const settings = kettleSettings({
    'pot.md': `Formerly ${linked(1)}.\n\n## 2.0.0\n\n- New lid (${linked(2)}).\n\n## 1.0.0\n\n- First.\n`,
    'UPGRADING-2.0.md': `# Pot 2.0 Upgrade Guide\n\n## The lid is gone (${linked(3)})\n\nSee ${linked(4)}.\n`,
  });
  const printed = async (...args: string[]) => JSON.parse((await relnotes([...args, '--json'], { settings })).stdout);
  const shown = await printed('show', 'pot.md');
  expect(shown.preamble[0].links).toEqual([pull(1)]);
  expect([
    shown.versions[0].sections[0].entries[0],
    (await printed('show', 'pot.md', '2.0.0')).versions[0].sections[0].entries[0],
    (await printed('diff', 'pot.md', '1.0.0')).entries[0],
    (await printed('search', 'lid', 'pot.md')).hits[0],
    (await printed('compare', 'pot.md', 'pot.md')).entries.find(
      ({ version }: { version: string }) => version === '2.0.0',
    ),
  ]).toMatchObject(Array.from({ length: 5 }, () => ({ links: [pull(2)] })));
  expect((await printed('show', 'UPGRADING-2.0.md')).versions[0].sections.at(-1).entries[0].links).toEqual([
    pull(3),
    pull(4),
  ]);
});
