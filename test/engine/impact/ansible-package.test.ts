import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ImpactReport } from '../../../engine/api.ts';
import { ECOSYSTEMS } from '../../../engine/ecosystems/index.ts';
import { assessImpact } from '../../../engine/impact/assess.ts';
import { openLibrary } from '../../../engine/library/library.ts';
import {
  buildData,
  coreFiles,
  installedFiles,
  majorNotes,
  packageSources,
  playbook,
} from '../../support/ansible-package.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { changelogOf } from '../../support/local-sources.ts';
import { effectsOf, impactOf } from '../../support/impact.ts';

const RANGE = { from: { ansible: '21.0.0' }, to: { ansible: '22.0.0' } };
const upgrade = (files: Files, notes = packageSources()) => impactOf(files, { ...RANGE, notes: { ansible: notes } });
const row = ({ dependencies }: ImpactReport, name: string) => dependencies.find((each) => each.name === name)!;
const requiring = (...lines: string[]) => ({
  'requirements.yml': `collections:\n${lines.map((each) => `  - ${each}\n`).join('')}`,
});

function withInstalled(release: '21.0.0' | '22.0.0') {
  const environment = tempFolder();
  writeFiles(path.join(environment, 'lib/python3.12/site-packages'), installedFiles(release));
  return testSettings({ env: { VIRTUAL_ENV: environment } });
}

describe('an upgrade of the package', () => {
  test('sets the range of core and of each collection in use', async () => {
    const report = await upgrade(
      playbook('acme.pond.pump: {fast: true}', 'acme.well.pump: {fast: true}', 'copy: {src: a}'),
    );
    expect(report.dependencies.map(({ name, from, to }) => `${name} ${from} ${to}`)).toEqual([
      'acme.pond 1.0.0 2.0.0',
      'acme.well 1.0.0 1.0.0',
      'ansible 21.0.0 22.0.0',
      'ansible-core 2.31.0 2.32.0',
    ]);
    expect([report.complete, effectsOf(report)]).toEqual([true, ['fails 3']]);
    const [finding] = row(report, 'acme.pond').findings;
    expect(finding?.evidence.map(({ type }) => type).toSorted()).toEqual(['entry', 'interface']);
  });

  test.each([
    ['{name: acme.pond, version: 1.0.0}', []],
    ['{name: acme.pond, version: "<2.0.0"}', []],
    ['{name: acme.pond, version: ">=1.0.0"}', ['fails 3']],
    ['acme.pond', ['fails 3']],
  ])('moves the requirement %s only if that allows it', async (requirement, effects) => {
    const report = await upgrade({ ...playbook('acme.pond.pump: {fast: true}'), ...requiring(requirement) });
    expect([report.complete, effectsOf(report)]).toEqual([true, effects]);
    expect(row(report, 'acme.pond').notCompared !== undefined).toBe(effects.length === 0);
  });

  test.each<Files>([
    { '.build/pond/galaxy.yml': 'namespace: acme\nname: pond\nversion: 1.0.0\n' },
    { '.devcontainer/requirements.yml': 'collections: [{name: acme.pond, version: 1.0.0}]' },
  ])('is not kept from a collection by %j', async (hidden) => {
    expect(effectsOf(await upgrade({ ...playbook('acme.pond.pump: {fast: true}'), ...hidden }))).toEqual(['fails 3']);
  });

  test("does not take a hidden plugin for the project's own, unless its role is run", async () => {
    const role = { '.old/weir/tasks/main.yml': '[]', '.old/weir/library/user.py': '' };
    const files = { ...playbook('user: {colour: red}'), ...role };
    expect(effectsOf(await upgrade(files))).toEqual(['fails 3']);
    expect(effectsOf(await upgrade({ ...files, 'more.yml': '- {hosts: all, roles: [.old/weir]}' }))).toEqual([]);
  });

  test("does not let a hidden pin outrank that of the project's tests", async () => {
    const pins = {
      'tests/requirements.txt': 'ansible==21.0.0\n',
      '.devcontainer/requirements.txt': 'ansible==22.0.0\n',
    };
    const report = await impactOf(
      { ...playbook('copy: {src: a}'), ...pins },
      { to: RANGE.to, notes: { ansible: packageSources() } },
    );
    expect(row(report, 'ansible').from).toBe('21.0.0');
  });

  test('fails a collection that has left, unless the project installs it', async () => {
    const files = playbook('acme.moat.pump:');
    const [finding] = row(await upgrade(files), 'ansible').findings;
    expect(finding).toMatchObject({ effect: 'fails', uses: [{ line: 3 }] });
    expect(finding?.text).toMatch(/considered unmaintained\. To keep it, list it .* requirements\.yml/);
    expect(effectsOf(await upgrade({ ...files, ...requiring('{name: acme.moat, version: 3.0.0}') }))).toEqual([]);
  });

  test('takes a redirect to resolve only into a collection that it ships', async () => {
    const report = await upgrade(playbook('acme.pond.bucket:', 'acme.pond.bridge:'));
    expect(effectsOf(report)).toEqual(['fails 4', 'warns 3']);
  });

  test("reports or counts each of core's topics in the guide", async () => {
    const report = await upgrade(playbook('copy: {src: a}'));
    expect(row(report, 'ansible-core').findings.map(({ level, text }) => `${level} ${text}`)).toEqual([
      'general Loops keep their order',
    ]);
    expect(report.dependencies.map(({ otherTopics }) => otherTopics)).toEqual([0, 2]);
  });

  test('reads the notes of a collection that only a short name leads to', async () => {
    const notes = majorNotes('22.0.0');
    const text = String(notes['CHANGELOG-v22.rst']).replace(
      'acme.pond\n~~~~~~~~~\n\n- pump',
      'community.general\n~~~~~~~~~~~~~~~~~\n\n- ufw',
    );
    const sources = buildData();
    writeFiles(sources, { '22/CHANGELOG-v22.rst': text });
    for (const [release, version] of [
      ['21', '1.0.0'],
      ['22', '2.0.0'],
    ])
      appendFileSync(path.join(sources, `${release}/ansible-${release}.0.0.deps`), `\ncommunity.general: ${version}\n`);
    const site = '- hosts: all\n  collections: [acme.well]\n  tasks:\n    - ufw: {fast: true}\n';
    const report = await upgrade({ 'site.yml': site }, [...packageSources().slice(0, 2), sources]);
    expect(row(report, 'community.general').findings).toMatchObject([{ level: 'affected', uses: [{ line: 4 }] }]);
  });

  test('is incomplete with only notes, or only files, and still finds what they show', async () => {
    const files = playbook('acme.pond.pump: {fast: true}', 'user: {colour: red}', 'acme.moat.pump:');
    for (const notes of [[buildData()], packageSources().slice(0, 2)]) {
      const report = await upgrade(files, notes);
      expect([report.complete, effectsOf(report)]).toEqual([false, ['fails 3', 'fails 4', 'fails 5']]);
    }
  });

  test('is incomplete with no source, or with a target that none has', async () => {
    const files = playbook('copy: {src: a}');
    expect((await impactOf(files, { to: RANGE.to })).complete).toBe(false);
    expect(
      (await impactOf(files, { ...RANGE, to: { ansible: '23.0.0' }, notes: { ansible: packageSources() } })).complete,
    ).toBe(false);
  });

  test("is incomplete where a required role's tasks are not there to read", async () => {
    const files = { ...playbook('copy: {src: a}'), 'requirements.yml': 'roles:\n  - acme.kettle\n' };
    expect(row(await upgrade(files), 'ansible-core').unchecked).toEqual([expect.stringContaining('acme.kettle role')]);
    expect(
      row(await upgrade({ ...files, 'roles/acme.kettle/tasks/main.yml': '[]' }), 'ansible-core').unchecked,
    ).toEqual([]);
  });
});

describe('a narrower gate', () => {
  test('checks the package where its pin has changed since the base', async () => {
    const { folder, commit } = tempRepository();
    commit({
      ...playbook('acme.pond.pump: {fast: true}', 'user: {colour: red}', 'acme.moat.pump:'),
      'requirements.txt': 'ansible==21.0.0',
    });
    const request = { base: 'HEAD', notes: { ansible: packageSources() } };
    expect(await impactOf(folder, request)).toMatchObject({ complete: true, dependencies: [] });
    writeFiles(folder, { 'requirements.txt': 'ansible==22.0.0' });
    expect(effectsOf(await impactOf(folder, request))).toEqual(['fails 3', 'fails 4', 'fails 5']);
  });

  test("takes one collection's range from the package, and does not pass one that has left", async () => {
    const files = playbook('acme.pond.pump: {fast: true}', 'acme.moat.pump:');
    const only = (name: string) => impactOf(files, { ...RANGE, notes: { ansible: packageSources() }, only: [name] });
    expect(effectsOf(await only('acme.pond'))).toEqual(['fails 3']);
    expect(effectsOf(await only('acme.moat'))).toEqual(['fails 4']);
  });
});

describe('the current version', () => {
  const basisWith = async (files: Files, settings = testSettings()) => {
    const request = { to: RANGE.to, notes: { ansible: packageSources() } };
    const report = await impactOf({ ...playbook('acme.moat.pump:'), ...files }, request, settings);
    expect(effectsOf(report)).toEqual(['fails 3']);
    return `${row(report, 'ansible').from} ${row(report, 'ansible').fromBasis}`;
  };

  test('is a pin, before a range or the machine', async () => {
    const files = { 'requirements.txt': 'ansible==21.0.0\n', 'requirements.in': 'ansible>=2\n' };
    expect(await basisWith(files, withInstalled('22.0.0'))).toBe('21.0.0 pinned in requirements.txt');
  });

  test("is the machine's, unless that is the target already", async () => {
    expect(await basisWith({}, withInstalled('21.0.0'))).toMatch(/^21\.0\.0 installed in .*site-packages$/);
    expect(await basisWith({}, withInstalled('22.0.0'))).toMatch(/the oldest known/);
  });
});

describe('ansible-core', () => {
  test.each([
    ['user: {colour: red}', ['fails 3']],
    ['ansible.builtin.user: colour=red', ['fails 3']],
    ['include: more.yml', ['fails 3']],
    ['command: {warn: false}', ['fails 3']],
    ['command: make warn=false', ['fails 3']],
    ['{command: make, args: {colour: red}}', ['fails 3']],
    ['command: make CC=gcc chdir=/src', []],
    ['yum: {name: tea}', ['warns 3']],
    ['{copy: {src: a}, sudo: true}', ['fails 3']],
    ['{user: {colour: red}, collections: [acme.pond]}', []],
    ['copy: {src: a, dest: b}', []],
  ])('%s', async (task, effects) => {
    expect(effectsOf(await upgrade(playbook(task)))).toEqual(effects);
  });

  test("leaves alone a module of the project's own with a builtin's name", async () => {
    expect(effectsOf(await upgrade({ ...playbook('user: {colour: red}'), 'library/user.py': '' }))).toEqual([]);
  });

  test('finds the settings that are ignored or deprecated, and shows no value', async () => {
    const config =
      '[defaults]\nforks = 3\nsearch_paths = hush\nbanner = hush\nmine = 1\n[ssh_connection]\nuse_scp = 1\n';
    const report = await upgrade({ ...playbook('copy: {src: a}'), 'ansible.cfg': config });
    expect(effectsOf(report)).toEqual(['changes 3', 'changes 7', 'warns 4']);
    expect(JSON.stringify(report)).toContain('Use [defaults] search_path.');
    expect(JSON.stringify(report)).not.toContain('hush');
  });

  test('can be upgraded alone', async () => {
    const request = { to: { 'ansible-core': '2.32.0' }, notes: { 'ansible-core': packageSources().slice(0, 2) } };
    const report = await impactOf(
      { ...playbook('user: {colour: red}'), 'requirements.txt': 'ansible-core==2.31.0' },
      request,
    );
    expect(effectsOf(report)).toEqual(['fails 3']);
    expect(report.dependencies).toMatchObject([{ name: 'ansible-core', interface: 'compared', complete: false }]);
  });

  test("is read from a clone of its repository, which is not taken for the package's", async () => {
    const { folder, commit } = tempRepository();
    const title = '# ansible-core 2.32 "Tea" Release Notes\n\n';
    commit({ ...coreFiles('2.31.0', 'lib/ansible'), 'CHANGELOG.md': changelogOf('2.31.0') }, { tag: 'v2.31.0' });
    commit(
      { ...coreFiles('2.32.0', 'lib/ansible'), 'CHANGELOG.md': title + changelogOf('2.32.0', '2.31.0') },
      { tag: 'v2.32.0' },
    );
    const files = playbook('user: {colour: red}');
    const report = await impactOf(files, { from: { 'ansible-core': '2.31.0' }, notes: { 'ansible-core': folder } });
    expect([report.complete, effectsOf(report)]).toEqual([true, ['fails 3']]);
    await expect(impactOf(files, { notes: { ansible: folder } })).rejects.toThrow('has the notes of ansible-core');
  });

  test.each(['', 'ansible>=2', 'ansible-core==2.31.0'])(
    'is not compared unless asked for, with %j',
    async (requirement) => {
      const project = tempFolder({ ...playbook('user: {colour: red}'), 'requirements.txt': requirement });
      const report = await assessImpact({ project }, ECOSYSTEMS, openLibrary(withInstalled('21.0.0')));
      expect([report.complete, effectsOf(report)]).toEqual([true, []]);
      expect(row(report, 'ansible-core')).toMatchObject({ from: '2.31.0', notCompared: expect.any(String) });
    },
  );
});
