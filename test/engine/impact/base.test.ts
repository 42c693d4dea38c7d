import { renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ImpactReport, ImpactRequest } from '../../../engine/api.ts';
import { watchedPaths } from '../../../engine/project/scan-project.ts';
import { scopeWords } from '../../../parsers/impact-wording.ts';
import { startGalaxy, type FakeVersion } from '../../support/fake-galaxy.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { collectionNotes, effectsOf, impactOf, installCollections, pluginFile } from '../../support/impact.ts';

const NOTES = `# Changelog
## 3.0.0
### Removed
- \`depth\` has been removed.
## 2.1.0
- A fix.
## 2.0.0
### Removed
- \`speed\` has been removed.
## 1.5.0
- A fix.
## 1.0.0
- First.
`;
const VAULT = { 'group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n3031\n' };
const BROKEN_TF = { 'fixtures/bad.tf': 'resource "a" {{{\n' };

const needs = (version: string, name = 'acme.pond') => `  - name: ${name}\n    version: "${version}"\n`;
const pond = (version: string, file = 'requirements.yml') => ({ [file]: `collections:\n${needs(version)}` });
const call = (name: string, version: string, body = '') =>
  `module "${name}" {\n  source = "acme/net/aws"\n  version = "${version}"\n${body}}\n`;
const gitCall = (ref: string) => ({
  'main.tf': `module "a" {\n  source = "git::https://git.example/acme/net.git?ref=${ref}"\n}\n`,
});
const provider = (constraint: string, locked?: string, root = '.', source = 'acme/cloud') => ({
  [`${root}/main.tf`]: `terraform {\n  required_providers {\n    cloud = { source = "${source}", version = "${constraint}" }\n  }\n}\nresource "cloud_vm" "a" {}\n`,
  ...(locked && {
    [`${root}/.terraform.lock.hcl`]: `provider "registry.terraform.io/${source}" {\n  version = "${locked}"\n}\n`,
  }),
});
const installedPond = (version: string) => ({
  'collections/ansible_collections/acme/pond/MANIFEST.json': JSON.stringify({
    collection_info: { namespace: 'acme', name: 'pond', version },
  }),
});

function changed(before: Files, after: Files) {
  const repository = tempRepository();
  repository.commit(before);
  writeFiles(repository.folder, after);
  return repository;
}

/** Every dependency gets the same notes. */
async function check(project: string, request: Omit<ImpactRequest, 'project'> = {}) {
  const settings = testSettings({ offline: true });
  const source = tempFolder({ 'CHANGELOG.md': NOTES });
  const { dependencies } = await impactOf(project, {}, settings);
  const notes = Object.fromEntries(dependencies.map(({ name }) => [name, source]));
  return impactOf(project, { base: 'main', notes, ...request }, settings);
}

const rangesOf = ({ dependencies }: ImpactReport) => dependencies.map(({ from, to }) => `${from} ${to}`);

describe('the range', () => {
  test.each<[string, Files, Files, string[]]>([
    ['a pin', pond('1.0.0'), pond('2.0.0'), ['1.0.0 2.0.0']],
    ['a downgrade', pond('2.0.0'), pond('1.0.0'), ['2.0.0 1.0.0']],
    ['a pin, spelt anew', pond('1.0.0'), pond('==1.0.0'), []],
    ['a range, spelt anew', pond('>=1.0.0,<2.0.0'), pond('<2.0.0, >=1.0.0'), []],
    ['a raised ceiling', pond('<2.0.0'), pond('<3.0.0'), ['1.5.0 2.1.0']],
    ['a raised floor', pond('>=1.0.0'), pond('>=2.0.0'), ['1.0.0 3.0.0']],
    ['a dropped pin', pond('1.0.0'), { 'requirements.yml': 'collections: [acme.pond]\n' }, ['1.0.0 3.0.0']],
    ['a new dependency', { 'main.tf': '' }, pond('2.0.0'), ['2.0.0 2.0.0']],
    [
      'line ends alone',
      pond('1.0.0'),
      { 'requirements.yml': `collections:\n${needs('1.0.0')}`.replaceAll('\n', '\r\n') },
      [],
    ],
    ['an old installed copy', pond('<2.0.0'), { ...pond('<3.0.0'), ...installedPond('1.5.0') }, ['1.5.0 2.1.0']],
    ['an installed copy alone', pond('>=1.0.0'), installedPond('3.0.0'), []],
    ['a committed copy', { ...pond('>=1.0.0'), ...installedPond('1.0.0') }, installedPond('2.0.0'), ['1.0.0 2.0.0']],
    ['one of two files', { ...pond('1.0.0'), ...pond('1.0.0', 'ci/requirements.yml') }, pond('2.0.0'), ['1.0.0 2.0.0']],
    [
      'the second of two files',
      { ...pond('1.0.0'), ...pond('2.0.0', 'ci/requirements.yml') },
      pond('2.0.0'),
      ['1.0.0 2.0.0'],
    ],
    ['a hidden pin', pond('1.0.0', '.ci/requirements.yml'), pond('2.0.0', '.ci/requirements.yml'), ['1.0.0 2.0.0']],
    [
      'a pin among files',
      pond('1.0.0', 'files/requirements.yml'),
      pond('2.0.0', 'files/requirements.yml'),
      ['1.0.0 2.0.0'],
    ],
    ['a hidden root', provider('1.0.0', undefined, '.infra'), provider('2.0.0', undefined, '.infra'), ['1.0.0 2.0.0']],
    ['a lock file', provider('>= 1.0', '1.0.0'), provider('>= 1.0', '2.0.0'), ['1.0.0 2.0.0']],
    ['a constraint under a lock file', provider('~> 1.0', '1.5.0'), provider('>= 1.0', '1.5.0'), []],
    ['a constraint with no lock file', provider('~> 1.0'), provider('~> 2.0'), ['1.5.0 2.1.0']],
    ['a stale lock file', provider('~> 1.0', '1.0.0'), provider('~> 2.0', '1.0.0'), ['1.0.0 2.1.0']],
    ['a lock file that was stale already', provider('~> 2.0', '1.0.0'), {}, []],
    ['a lock file that is only in the work tree', provider('~> 1.0'), provider('~> 1.0', '1.5.0'), []],
    [
      'one root that catches up',
      { ...provider('>= 1.0', '1.0.0', 'prod'), ...provider('>= 1.0', '2.0.0', 'test') },
      provider('>= 1.0', '2.0.0', 'prod'),
      ['1.0.0 2.0.0'],
    ],
    [
      'the version of Terraform',
      { ...provider('1.0.0'), '.terraform-version': '1.0.0\n' },
      { '.terraform-version': '1.5.0\n' },
      ['1.0.0 1.5.0'],
    ],
    [
      'the required version of Terraform',
      { 'main.tf': 'terraform {\n  required_version = "1.0.0"\n}\n' },
      { 'main.tf': 'terraform {\n  required_version = "1.5.0"\n}\n' },
      ['1.0.0 1.5.0'],
    ],
    ['a tag', gitCall('v1.0.0'), gitCall('v2.0.0'), ['1.0.0 2.0.0']],
    ['the same branch', gitCall('main'), {}, []],
    ['a renamed call', { 'main.tf': call('a', '1.0.0') }, { 'main.tf': call('b', '2.0.0') }, ['1.0.0 2.0.0']],
    [
      'a provider that only an uncommitted lock file names',
      { 'other.tf': '' },
      { '.terraform.lock.hcl': provider('', '1.0.0')['./.terraform.lock.hcl'] ?? '' },
      [],
    ],
    ['one more call', { 'main.tf': call('a', '1.0.0') }, { 'more.tf': call('b', '1.0.0') }, []],
  ])('%s', async (_, before, after, ranges) => {
    const report = await check(changed(before, after).folder);
    expect(rangesOf(report)).toEqual(ranges);
    expect(report.unreadFiles).toEqual([]);
  });

  test.each<[string, Files, Files, RegExp]>([
    ['a move to a branch', gitCall('v1.0.0'), gitCall('main'), /main is a branch or commit/],
    ['a move from a branch', gitCall('main'), gitCall('v2.0.0'), /main is a branch or commit/],
    ['a move to git', { 'main.tf': call('a', '1.0.0') }, gitCall('v2.0.0'), /takes the place of acme\/net\/aws/],
    ['a move to a fork', provider('1.0.0'), provider('2.0.0', undefined, '.', 'fork/cloud'), /place of acme\/cloud/],
    ['a version past the notes', pond('3.0.0'), pond('4.0.0'), /4\.0\.0/],
    ['a range past the notes', provider('~> 3.0'), provider('~> 4.0'), /4\.0/],
  ])('%s cannot be checked', async (_, before, after, why) => {
    const { complete, dependencies } = await check(changed(before, after).folder);
    expect(complete).toBe(false);
    expect(
      JSON.stringify(dependencies.map(({ notChecked, unchecked, gaps }) => [notChecked, unchecked, gaps])),
    ).toMatch(why);
  });

  test('the user can name the end that is not known', async () => {
    const { folder } = changed(gitCall('v1.0.0'), gitCall('main'));
    expect(rangesOf(await check(folder, { to: { 'git.example/acme/net': '2.0.0' } }))).toEqual(['1.0.0 2.0.0']);
  });

  test('of renamed calls, any may be the one that caught up', async () => {
    const before = { 'main.tf': call('a', '1.0.0', '  speed = 1\n') + call('b', '2.0.0') };
    const after = { 'main.tf': call('c', '2.0.0', '  speed = 1\n') + call('d', '2.0.0') };
    expect(effectsOf(await check(changed(before, after).folder))).toEqual(['fails 4']);
  });

  test('each call is checked against its own target', async () => {
    const calls = (...versions: string[]) => ({
      'main.tf': versions.map((version, index) => call(`m${index}`, version, '  speed = 1\n  depth = 1\n')).join(''),
    });
    const report = await check(changed(calls('1.0.0', '2.0.0', '1.0.0'), calls('2.0.0', '3.0.0', '1.0.0')).folder);
    expect(rangesOf(report)).toEqual(['1.0.0 3.0.0']);
    const hits = effectsOf(report).flatMap((each) => each.split(/[ ,]/).slice(1).map(Number));
    expect(hits).toEqual(expect.arrayContaining([4, 11]));
    expect(hits.filter((line) => line === 5 || line > 12)).toEqual([]);
  });
});

describe('git', () => {
  test('what the other branch has gained since is no downgrade', async () => {
    const repository = changed({ ...pond('1.0.0'), ...provider('1.0.0') }, {});
    repository.run('branch', 'topic');
    repository.commit(provider('3.0.0'));
    repository.run('checkout', 'topic');
    repository.commit(pond('2.0.0'));
    const report = await check(repository.folder);
    expect(rangesOf(report)).toEqual(['1.0.0 2.0.0']);
    expect(report.base).toMatchObject({
      commit: repository.run('rev-parse', 'HEAD~1'),
      unchanged: expect.arrayContaining(['acme/cloud']),
    });
  });

  test('follows a project in a subfolder to its linked files and to modules beside it', async () => {
    const repository = changed(
      {
        'site/main.tf': 'module "net" {\n  source = "../net"\n}\n',
        'net/main.tf': call('a', '1.0.0'),
        ...pond('1.5.0', 'site/pins/list.txt'),
      },
      {},
    );
    symlinkSync('pins/list.txt', path.join(repository.folder, 'site/requirements.yml'));
    repository.commit({});
    writeFiles(repository.folder, { 'net/main.tf': call('a', '2.0.0'), ...pond('3.0.0', 'site/pins/list.txt') });
    expect(rangesOf(await check(path.join(repository.folder, 'site'))).sort()).toEqual(['1.0.0 2.0.0', '1.5.0 3.0.0']);
  });

  test('sees a bump inside a submodule', async () => {
    const inner = changed({ 'main.tf': call('a', '1.0.0') }, {});
    const outer = tempRepository();
    outer.run('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.folder, 'net');
    outer.commit({ 'main.tf': 'module "net" {\n  source = "./net"\n}\n' });
    expect(await check(outer.folder)).toMatchObject({ dependencies: [], complete: true });
    writeFiles(outer.folder, { 'net/main.tf': call('a', '2.0.0') });
    expect(rangesOf(await check(outer.folder))).toEqual(['1.0.0 2.0.0']);
  });

  test('a project that has moved is not taken for a new one', async () => {
    const { folder } = changed(pond('1.0.0', 'old/requirements.yml'), pond('2.0.0', 'old/requirements.yml'));
    renameSync(path.join(folder, 'old'), path.join(folder, 'new'));
    expect(await check(path.join(folder, 'new'))).toMatchObject({ complete: false, unreadFiles: [{ file: '.' }] });
  });

  test('names what was removed', async () => {
    const { folder } = changed({ ...pond('1.0.0'), ...provider('1.0.0') }, {});
    rmSync(path.join(folder, 'requirements.yml'));
    expect(await check(folder)).toMatchObject({ complete: true, dependencies: [], base: { removed: ['acme.pond'] } });
  });

  test('a shallow clone is told the cure, and the cure works', async () => {
    const origin = changed(pond('1.0.0'), {});
    origin.run('checkout', '-b', 'topic');
    origin.commit(pond('2.0.0'));
    const clone = tempFolder();
    git(clone, ['clone', '--depth=1', `file://${origin.folder}`, '.']);
    await expect(check(clone, { base: 'origin/main' })).rejects.toThrow(/no origin\/main.*git fetch.*fetch-depth: 0/);
    git(clone, ['fetch', '--depth=1', 'origin', 'main:refs/remotes/origin/main']);
    await expect(check(clone, { base: 'origin/main' })).rejects.toThrow(/share.*--unshallow/);
    git(clone, ['fetch', '--unshallow', 'origin', '+refs/heads/*:refs/remotes/origin/*']);
    expect(rangesOf(await check(clone, { base: 'origin/main' }))).toEqual(['1.0.0 2.0.0']);
    await expect(check(clone)).rejects.toThrow('It has origin/main.');
  });

  test.each(['', '--all', 'main\nHEAD', 'main:requirements.yml', 'main..HEAD'])('refuses the ref %j', async (base) => {
    await expect(check(changed(pond('1.0.0'), {}).folder, { base })).rejects.toThrow('is not a branch, tag or commit');
  });

  test('refuses a folder that is not in git', async () => {
    await expect(check(tempFolder(pond('1.0.0')))).rejects.toThrow('is not in a git repository');
  });
});

describe('a project in a subfolder', () => {
  const tasks = { 'site/tasks/main.yml': '- acme.pond.pump:\n' };
  const inner = {
    'site/main.tf':
      'terraform {\n  required_providers {\n    cloud = { source = "acme/cloud" }\n  }\n}\nresource "cloud_vm" "a" {}\n',
  };
  const calling = { 'prod/call.tf': 'module "site" {\n  source = "../site"\n}\n' };
  const role = (version: string) => ({ 'requirements.yml': `roles:\n${needs(version, 'acme.reed')}` });
  const core = (version: string) => ({ 'requirements.txt': `ansible-core==${version}\n` });
  const ownPin = pond('1.0.0', 'site/requirements.yml');
  const checkSite = (before: Files, after: Files, request = {}) =>
    check(path.join(changed(before, after).folder, 'site'), request);

  test.each<[string, Files, Files, string[]]>([
    ['a pin above it', { ...tasks, ...pond('1.0.0') }, pond('2.0.0'), ['../requirements.yml']],
    ['a new pin beside it', tasks, pond('2.0.0', 'ci/requirements.yml'), ['../ci/requirements.yml']],
    ['a dropped pin', { ...tasks, ...pond('1.0.0') }, { 'requirements.yml': '' }, ['../requirements.yml']],
    ['a pin above its own', { ...tasks, ...ownPin, ...pond('1.0.0') }, pond('2.0.0'), ['../requirements.yml']],
    [
      'a role',
      { 'site/a.yml': '- hosts: a\n  roles: [acme.reed]\n', ...role('1.0.0') },
      role('2.0.0'),
      ['../requirements.yml'],
    ],
    ['Ansible itself', { ...tasks, ...core('2.15.0') }, core('2.19.0'), ['../requirements.txt']],
    [
      'a root that calls it',
      { ...inner, ...calling, ...provider('1.0.0', undefined, 'prod') },
      provider('2.0.0', undefined, 'prod'),
      ['../prod/main.tf'],
    ],
    [
      'the lock file of such a root',
      { ...inner, ...calling, ...provider('>= 1.0', '1.0.0', 'prod') },
      provider('>= 1.0', '2.0.0', 'prod'),
      ['../prod/.terraform.lock.hcl'],
    ],
    [
      'a root that does not call it',
      { ...inner, ...provider('1.0.0', undefined, 'prod') },
      provider('2.0.0', undefined, 'prod'),
      [],
    ],
    [
      'a pin for its short names',
      { 'site/a.yml': '- hosts: a\n  collections: [acme.pond]\n  tasks: [pump: {}]\n', ...pond('1.0.0') },
      pond('2.0.0'),
      ['../requirements.yml'],
    ],
    [
      'a pin for a role that it runs',
      {
        'site/a.yml': '- hosts: a\n  roles: [../web]\n',
        'web/tasks/main.yml': '- acme.pond.pump:\n',
        ...pond('1.0.0'),
      },
      pond('2.0.0'),
      ['../requirements.yml'],
    ],
    ['no pin anywhere', tasks, { 'README.md': 'Hello' }, []],
    ['the pin of something else', { ...tasks, ...role('1.0.0') }, role('2.0.0'), []],
    [
      'a pin beside its own',
      { ...tasks, ...ownPin, ...pond('1.0.0', 'shop/requirements.yml') },
      pond('2.0.0', 'shop/requirements.yml'),
      [],
    ],
    ['a broken file beside it', tasks, BROKEN_TF, []],
    ['a version file above it that breaks', tasks, { 'requirements.yml': 'collections: [' }, ['../requirements.yml']],
  ])('with %s', async (_, before, after, files) => {
    const { complete, unreadFiles, base } = await checkSite(before, after);
    expect([complete, unreadFiles.map(({ file }) => file)]).toEqual([files.length === 0, files]);
    for (const name of base?.unchanged ?? []) expect(JSON.stringify(unreadFiles)).not.toContain(`of ${name} `);
  });

  test('depends on the pins outside it, so that the app watches them', async () => {
    const { project } = await checkSite({ ...tasks, ...pond('1.0.0') }, {});
    expect(watchedPaths(project)).toContain(path.join(project, '../requirements.yml'));
  });

  test('is told of what it does not pin', async () => {
    expect(scopeWords(await checkSite(tasks, {})).slice(1)).toEqual(['Not pinned in the project: acme.pond.']);
  });

  test('is checked once the user gives the range', async () => {
    const range = { from: { 'acme.pond': '1.0.0' }, to: { 'acme.pond': '2.0.0' } };
    const report = await checkSite({ ...tasks, ...pond('1.0.0') }, pond('2.0.0'), range);
    expect([rangesOf(report), report.unreadFiles]).toEqual([['1.0.0 2.0.0'], []]);
  });
});

describe('coverage', () => {
  const broken = { 'requirements.yml': 'collections:\n  - name: acme.pond\n   version: [\n' };

  test.each<[string, Files, Files, boolean]>([
    ['a version file that is broken now', pond('1.0.0'), broken, false],
    ['a version file that was broken', broken, pond('2.0.0'), false],
    ['a version file that is broken at both ends', { ...broken, 'main.tf': '' }, {}, false],
    [
      'a broken version file of any name',
      { ...pond('1.0.0', 'deps.yml'), 'main.tf': '' },
      { 'deps.yml': broken['requirements.yml'] },
      false,
    ],
    ['a broken lock file', provider('>= 1.0', '1.0.0'), { '.terraform.lock.hcl': 'provider {{{' }, false],
    ['a Vault file, with nothing bumped', { ...pond('1.0.0'), ...VAULT }, {}, true],
    ['a Vault file, with a provider bumped', { ...provider('1.0.0'), ...VAULT }, provider('1.5.0'), true],
    ['a Vault file, with a collection bumped', { ...pond('1.0.0'), ...VAULT }, pond('1.5.0'), false],
  ])('%s', async (_, before, after, complete) => {
    expect((await check(changed(before, after).folder)).complete).toBe(complete);
  });

  test.each([
    ['acme.pond', 'group_vars/all/vault.yml'],
    ['cloud', 'fixtures/bad.tf'],
  ])('only %s answers for %s alone', async (name, file) => {
    const { folder } = changed({ ...pond('1.0.0'), ...provider('1.0.0'), ...VAULT, ...BROKEN_TF }, {});
    for (const base of [undefined, 'main']) {
      const to = { [name]: '1.5.0' };
      const { dependencies, unreadFiles } = await check(folder, { base, only: [name], to });
      expect([dependencies.length, unreadFiles.map((each) => each.file)]).toEqual([1, [file]]);
    }
  });

  test.each([undefined, 'main'])('a mistyped name narrows nothing, with the base %s', async (base) => {
    const { folder } = changed(pond('1.0.0'), pond('2.0.0'));
    await expect(check(folder, { base, only: ['acme.pnod'] })).rejects.toThrow('no dependency named acme.pnod');
  });

  test.each([
    ['ansible-core', undefined],
    ['ansible-core', 'main'],
    ['ansible', undefined],
    ['ansible', 'main'],
  ])('%s is a dependency of any Ansible project, with the base %s', async (name, base) => {
    const report = await check(changed(pond('1.0.0'), {}).folder, { base, only: [name] });
    expect(report).toMatchObject({ only: [name], complete: base !== undefined });
  });

  test('the notes of what did not change are never opened', async () => {
    const { folder } = changed(
      {
        ...pond('1.0.0'),
        ...provider('1.0.0'),
        'more/requirements.yml': `collections:\n${needs('1.0.0', 'acme.reed')}`,
      },
      pond('1.5.0'),
    );
    const notes = { 'acme.pond': tempFolder({ 'CHANGELOG.md': NOTES }), 'acme.reed': 'nowhere', cloud: 'nowhere' };
    expect(await check(folder, { notes })).toMatchObject({ complete: true, dependencies: [{ name: 'acme.pond' }] });
  });

  test('asks a server only about what changed, and a cache does not hide a later release', async () => {
    const releases: Record<string, Record<string, string[]>> = {};
    const versions: Record<string, FakeVersion> = {};
    function publish(version: string, changes: Record<string, string[]>) {
      releases[version] = changes;
      versions[version] = { files: { 'changelogs/changelog.yaml': collectionNotes(releases) } };
    }
    publish('1.0.0', { bugfixes: ['First.'] });
    publish('1.1.0', { bugfixes: ['A fix.'] });
    const galaxy = await startGalaxy({ 'acme.pond': versions });
    const settings = testSettings({ env: galaxy.env, offline: false });
    const list = (version: string) => ({
      'requirements.yml': `collections:\n${needs(version)}${needs('1.0.0', 'acme.reed')}`,
    });
    const play = '- hosts: all\n  tasks:\n    - acme.pond.pump: { speed: 1 }\n    - acme.reed.cut: {}\n';
    const { folder } = changed({ ...list('1.0.0'), 'site.yml': play }, list('1.1.0'));
    expect(await impactOf(folder, { base: 'main' }, settings)).toMatchObject({ complete: true });

    for (const [version, declared] of [
      ['2.0.0', '2.0.0'],
      ['3.0.0', '>=1.1.0'],
    ] as const) {
      publish(version, { removed_features: ['pump - the ``speed`` option has been removed.'] });
      writeFiles(folder, list(declared));
      expect(rangesOf(await impactOf(folder, { base: 'main' }, settings))).toEqual([`1.0.0 ${version}`]);
    }
    expect(galaxy.requests.filter((request) => request.path.includes('reed'))).toEqual([]);
  });

  test('a collection that did not change still holds its short names, and what is redirected to it', async () => {
    const module = (name: string) => ({ [`plugins/modules/${name}.py`]: pluginFile({ speed: { type: 'int' } }) });
    const reed = { files: { ...module('cut'), ...module('pump') } };
    const old = installCollections('1.0.0', {
      'acme.pond': { files: { ...module('pump'), ...module('fill') } },
      'acme.reed': reed,
    });
    const next = installCollections('2.0.0', {
      'acme.pond': { files: module('fill'), routing: { pump: { redirect: 'acme.reed.pump' } } },
    });
    const list = (version: string) => ({
      'requirements.yml': `collections:\n${needs(version)}${needs('1.0.0', 'acme.reed')}`,
    });
    const play =
      '- hosts: all\n  collections: [acme.pond, acme.reed]\n  tasks:\n    - cut: {}\n    - acme.pond.pump: {}\n';
    const { folder } = changed({ ...list('1.0.0'), 'site.yml': play }, list('2.0.0'));
    const report = await check(folder, {
      notes: { 'acme.pond': [old('acme.pond'), next('acme.pond')], 'acme.reed': old('acme.reed') },
    });
    expect(report).toMatchObject({ unreadFiles: [], complete: true, dependencies: [{ name: 'acme.pond' }] });
    expect(effectsOf(report)).toEqual(['warns 5']);
  });
});
