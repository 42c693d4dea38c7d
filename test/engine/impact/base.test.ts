import { renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { changed, check, needs, pond, provider, rangesOf } from '../../support/base.ts';
import { tempFolder, writeFiles, type Files } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { effectsOf } from '../../support/impact.ts';

const call = (name: string, version: string, body = '') =>
  `module "${name}" {\n  source = "acme/net/aws"\n  version = "${version}"\n${body}}\n`;
const gitCall = (ref: string) => ({
  'main.tf': `module "a" {\n  source = "git::https://git.example/acme/net.git?ref=${ref}"\n}\n`,
});
const installedPond = (version: string) => ({
  'collections/ansible_collections/acme/pond/MANIFEST.json': JSON.stringify({
    collection_info: { namespace: 'acme', name: 'pond', version },
  }),
});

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
