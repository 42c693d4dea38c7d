/** The interface part of a diff, on real repositories. */

import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createEngine } from '../../../engine/engine.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';

const SITE = 'plugins/modules/web_site.py';
const plugin = (options: string, more = '') => `DOCUMENTATION = r"""\n${more}options: {${options}}\n"""\n`;
const shares = (options: string) => plugin(options, 'extends_documentation_fragment: acme.web.auth\n');
const auth = (options: string) => `class ModuleDocFragment:\n    ${plugin(options)}`;
const fragment = (section: string, text: string) => ({
  'changelogs/fragments/change.yml': `${section}:\n  - ${JSON.stringify(text)}\n`,
});
const route = (name: string, to: string) => ({ 'meta/runtime.yml': `plugin_routing: {modules: {${name}: ${to}}}\n` });
const notes = (...versions: string[]) =>
  versions.map((version) => `v${version}\n======\n\nBugfixes\n--------\n\n- web_pool - fix ${version}.\n\n`).join('');

const RELEASED: Files = {
  'galaxy.yml': 'namespace: acme\nname: web\nversion: 3.1.0\n',
  'CHANGELOG.rst': notes('3.1.0', '3.0.0'),
  'changelogs/config.yaml': 'notesdir: fragments\n',
  'plugins/doc_fragments/auth.py': auth('token: {aliases: [api_key]}'),
  [SITE]: shares('port: {default: 80}, mode: {choices: [1, 2]}'),
  'plugins/modules/web_pool.py': shares('port: {}'),
};
const NO_PORT = { [SITE]: shares('mode: {choices: [1, 2]}') };
const NO_ALIAS = { 'plugins/doc_fragments/auth.py': auth('token: {}') };

function released(files = RELEASED, tag = '3.1.0') {
  const repository = tempRepository();
  repository.commit(files, { tag });
  return repository;
}

async function gate(source: string, more = {}, engine = createEngine(testSettings())) {
  const query = { view: 'diff', source, from: '3.1.0', to: 'unreleased', part: 'interface', failOn: ['unannounced'] };
  const { diff, output } = await engine.call('wholeList', { query: { ...query, ...more }, as: 'data' });
  const status = diff.failing ? 1 : diff.complete ? 0 : 3;
  return { status, unchecked: diff.unchecked, changes: output.data.interface.changes };
}

function gateAfter(edits: Files, gone?: string, more = {}) {
  const { folder } = released();
  writeFiles(folder, edits);
  if (gone) rmSync(path.join(folder, gone), { recursive: true });
  return gate(folder, more);
}

describe('the work tree against a tag', () => {
  test.each<[string, Files, number]>([
    ['nothing has changed, and there is no fragment', {}, 0],
    ['an option is gone, and there is no fragment', NO_PORT, 1],
    ['a fragment tells of it', { ...NO_PORT, ...fragment('removed_features', 'web_site - removed ``port``.') }, 0],
    [
      'it is told of another module',
      { ...NO_PORT, ...fragment('removed_features', 'web_pool - removed ``port``.') },
      1,
    ],
    ['it is only mentioned', { ...NO_PORT, ...fragment('bugfixes', 'web_site - validate ``port``.') }, 1],
    [
      'it is only deprecated',
      { ...NO_PORT, ...fragment('deprecated_features', 'web_site - ``port`` will be removed in 4.0.0.') },
      1,
    ],
    [
      'it is named as a replacement',
      { ...NO_PORT, ...fragment('removed_features', 'web_site - removed ``tcp``. Use ``port``.') },
      1,
    ],
    [
      'a shared alias is told of on its fragment',
      { ...NO_ALIAS, ...fragment('removed_features', 'auth doc fragment - removed ``api_key``.') },
      0,
    ],
    [
      'a shared alias is told of for all modules',
      { ...NO_ALIAS, ...fragment('breaking_changes', 'all modules - ``api_key`` is gone.') },
      0,
    ],
    [
      'a shared alias is told of for one module',
      { ...NO_ALIAS, ...fragment('removed_features', 'web_site - removed ``api_key``.') },
      1,
    ],
    [
      'a choice is gone, and its digit is in some entry',
      {
        [SITE]: shares('port: {default: 80}, mode: {choices: [2]}'),
        ...fragment('removed_features', 'web_site - no longer runs on Python 3.1.'),
      },
      1,
    ],
    [
      'a removal is only foretold',
      { ...NO_PORT, ...fragment('minor_changes', 'web_site - ``port`` is old. It will be removed one day.') },
      1,
    ],
    [
      'a fix speaks of removing',
      { ...NO_PORT, ...fragment('bugfixes', 'web_site - remove a site that has no ``port``.') },
      1,
    ],
    ['a module cannot be read', { [SITE]: 'DOCUMENTATION = make()\n' }, 3],
    ['a module has lost its documentation', { [SITE]: 'pass\n' }, 3],
    ['the routing cannot be read', { 'meta/runtime.yml': 'a: [' }, 3],
    ['a module has a tombstone, and its file is still there', route('web_site', '{tombstone: {}}'), 1],
  ])('%s', async (_title, edits, status) => {
    expect((await gateAfter(edits)).status).toBe(status);
  });

  test('gives each change its values and entries, and flags a break in a minor release', async () => {
    const { changes } = await gateAfter({
      'galaxy.yml': 'namespace: acme\nname: web\nversion: 3.2.0\n',
      [SITE]: shares('port: {default: 443}, mode: {choices: [1, 2]}'),
      ...fragment('minor_changes', 'web_site - the default of ``port`` is 443.'),
    });
    expect(changes).toMatchObject([
      {
        subject: 'web_site',
        option: 'port',
        action: 'default',
        old: '80',
        new: '443',
        inMinor: true,
        entryIds: [expect.any(String)],
      },
    ]);
  });

  test("an option's removal does not announce its module's", async () => {
    expect(
      (await gateAfter(fragment('removed_features', 'web_site - the ``port`` option is removed.'), SITE)).status,
    ).toBe(1);
    expect((await gateAfter(fragment('removed_features', 'web_site - the module is removed.'), SITE)).status).toBe(0);
  });

  test('a redirected module has moved, and its options are compared where it leads', async () => {
    const renamed = {
      'plugins/modules/web_host.py': NO_PORT[SITE],
      ...route('web_site', '{redirect: acme.web.web_host}'),
    };
    const { changes } = await gateAfter(renamed, SITE, { filter: { subject: 'web_site' } });
    expect(changes).toMatchObject([
      { action: 'moved', new: 'acme.web.web_host', breaking: false },
      { action: 'removed', option: 'port', unannounced: true },
    ]);
    const nowhere = await gateAfter(route('web_site', '{redirect: acme.web.missing}'), SITE);
    expect(nowhere.changes).toMatchObject([{ action: 'removed', unannounced: true }]);
  });

  test.each([
    [{ kinds: ['added'] }, 1],
    [{ subject: 'web_pool' }, 0],
    [{ subject: 'web_sit' }, 3],
    [{ groups: ['acme.web'] }, 3],
  ])('the filter %j gives %i', async (filter, status) => {
    expect((await gateAfter(NO_PORT, undefined, { filter })).status).toBe(status);
  });

  test('a range that is turned round, or has no end, does not pass', async () => {
    const edits = { ...NO_PORT, ...fragment('bugfixes', 'web_pool - fix.') };
    expect((await gateAfter(edits, undefined, { from: 'unreleased', to: '3.1.0' })).status).toBe(3);
    expect((await gateAfter(edits, undefined, { to: undefined })).status).toBe(3);
  });

  test('an engine that stays open sees the next edit', async () => {
    const [{ folder }, engine] = [released(), createEngine(testSettings())];
    await engine.call('add', { addresses: [folder] });
    expect((await gate(folder, {}, engine)).status).toBe(0);
    writeFiles(folder, NO_PORT);
    expect((await gate(folder, {}, engine)).status).toBe(1);
  });

  test('the notes of a newer branch announce nothing on a maintenance branch', async () => {
    const { folder, commit, run } = released();
    const removal = 'v4.0.0\n======\n\nRemoved Features\n----------------\n\n- web_site - removed ``port``.\n\n';
    commit({ ...NO_PORT, 'CHANGELOG.rst': removal + notes('3.1.0', '3.0.0') }, { tag: '4.0.0' });
    expect((await gate(folder)).status).toBe(0);
    run('checkout', '-b', 'stable-3', '3.1.0');
    writeFiles(folder, NO_PORT);
    expect((await gate(folder)).status).toBe(1);
  });

  test('with no tag, the work tree is not compared with itself', async () => {
    const { status, unchecked } = await gate(tempFolder({ ...RELEASED, ...NO_PORT }));
    expect([status, unchecked]).toEqual([3, [expect.stringContaining('3.1.0 were not found')]]);
  });

  test('a source with no interface says so, and cannot pass', async () => {
    const { folder } = released({ 'CHANGELOG.rst': notes('3.1.0', '3.0.0'), 'deploy/main.tf': 'variable "a" {}\n' });
    for (const source of [folder, path.join(folder, 'CHANGELOG.rst')]) {
      expect(await gate(source)).toMatchObject({ status: 3, unchecked: [expect.stringContaining('no interface')] });
    }
  });

  test.each<[string, string, string, string, Files]>([
    ['a Terraform module', 'variables.tf', 'variable "name" {}\nvariable "b" {}\n', 'variable "b" {}\n', {}],
    ['a role', 'defaults/main.yml', 'name: 1\nb: 2\n', 'b: 2\n', { 'tasks/main.yml': '' }],
  ])('%s is gated too', async (_title, file, before, after, more) => {
    const changelog = '## 3.1.0\n\n- Fix a typo.\n';
    const { folder } = released({ 'CHANGELOG.md': changelog, [file]: before, ...more }, 'v3.1.0');
    const statusWith = async (entry: string) => {
      writeFiles(folder, { [file]: after, 'CHANGELOG.md': `## Unreleased\n\n- ${entry}\n\n${changelog}` });
      return (await gate(folder)).status;
    };
    expect(await statusWith('Remove a space from the name of a tag.')).toBe(1);
    expect(await statusWith('Remove `name`.')).toBe(0);
  });
});

test('a shared change is one row, whose mark holds in other ranges and is never orphaned', async () => {
  const { folder: source, commit } = released();
  commit({ ...NO_ALIAS, 'CHANGELOG.rst': notes('4.0.0', '3.1.0', '3.0.0') }, { tag: '4.0.0' });
  const engine = createEngine(testSettings());
  const query = { view: 'diff', source, from: '3.1.0', to: '4.0.0', part: 'interface' };
  const { rows } = await engine.call('list', { query });
  expect(rows).toMatchObject([{ title: 'Shared: auth' }, { change: { option: 'api_key' } }]);

  const { target } = await engine.call('findEntry', { source, id: rows[1].entry.id });
  await engine.call('mark', { target, status: 'irrelevant', note: 'Never documented.' });
  expect((await gate(source, { filter: { review: 'left' } }, engine)).status).toBe(0);
  expect((await gate(source, {}, engine)).status).toBe(1);
  expect(await engine.call('orphanedMarks', { source })).toEqual([]);
  const { output } = await engine.call('wholeList', { query, as: 'checklist' });
  expect(output.text).toMatch(/api_key[^]*Unannounced[^]*Never documented/);
});

test("a subject's history has each change at the release that made it", async () => {
  const { folder: source, commit } = released();
  const versions = ['3.1.0', '3.0.0'];
  for (const [tag, edits] of [
    ['3.2.0', {}],
    ['3.3.0', NO_PORT],
    ['3.4.0', {}],
    ['4.0.0', NO_ALIAS],
  ] as const) {
    versions.unshift(tag);
    commit({ ...edits, 'CHANGELOG.rst': notes(...versions) }, { tag });
  }
  const query = { view: 'timeline', source, filter: { subject: 'web_site' } };
  const { rows, problems } = await createEngine(testSettings()).call('list', { query });
  expect(problems).toEqual([]);
  expect(rows.flatMap(({ change, version }) => (change ? [[version, change.option, change.inMinor]] : []))).toEqual([
    ['4.0.0', 'api_key', false],
    ['3.3.0', 'port', true],
  ]);
});
