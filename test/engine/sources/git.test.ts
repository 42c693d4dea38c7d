import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { stampOf } from '../../../engine/stamp.ts';
import { loadSnapshot, watchedPaths } from '../../../engine/sources/load.ts';
import { branchLine, tagVersion } from '../../../engine/sources/ref-names.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { changelogOf, changelogYaml, openLocal } from '../../support/local-sources.ts';
import { inventoryAt } from '../../support/inventory.ts';

/** Each major has its own branch and changelog, and `main` has a placeholder. */
function branchedCollection(...initOptions: string[]) {
  const repository = tempRepository(...initOptions);
  const release = (version: string, dates: Record<string, string>, ancestor?: string) => {
    const files = {
      'changelogs/changelog.yaml': changelogYaml(dates, ancestor),
      [`plugins/modules/m${version[0]}.py`]: '',
    };
    repository.commit(
      { ...files, 'galaxy.yml': `{ namespace: acme, name: tea, version: ${version} }` },
      { tag: version },
    );
  };
  release('1.0.0', { '1.0.0': '2023-01-01' });
  repository.run('switch', '--create', 'stable-1');
  release('1.1.0', { '1.0.0': '2023-01-01', '1.1.0': '2023-04-01' });
  repository.run('switch', 'main');
  release('2.0.0', { '2.0.0': '2023-06-01' }, '1.0.0');
  repository.run('branch', 'stable-2');
  repository.commit({ 'changelogs/changelog.yaml': changelogYaml({}, '2.0.0') });
  return repository;
}

function cloneOf(source: string, ...options: string[]) {
  const clone = path.join(tempFolder(), 'clone');
  git(source, ['clone', ...options, pathToFileURL(source).href, clone]);
  return clone;
}

describe('history', () => {
  test.each([[[]], [['--bare']], [['--no-checkout']], [['--no-tags']]])('is whole in a clone %j', async (options) => {
    const { versions, history, problems } = await openLocal(cloneOf(branchedCollection().folder, ...options));
    expect([history.name, versions, problems]).toEqual(['acme.tea', ['2.0.0', '1.1.0', '1.0.0'], []]);
    expect(diffHistory(history, '1.0.0')).toMatchObject({ complete: true, versions: ['2.0.0'], sideBranch: ['1.1.0'] });
  });

  test('is read from a repository with SHA-256 ids, and from a second work tree', async () => {
    const repository = branchedCollection('--object-format=sha256');
    const second = path.join(tempFolder(), 'second');
    repository.run('worktree', 'add', second, 'stable-1');
    expect((await openLocal(second)).versions).toEqual(['2.0.0', '1.1.0', '1.0.0']);
  });

  test('comes from tags where the branch is gone, and keeps no file that adds nothing', async () => {
    const repository = branchedCollection();
    repository.run('branch', '--delete', '--force', 'stable-1');
    expect((await openLocal(repository.folder)).files).toEqual([
      'changelogs/changelog.yaml',
      'stable-2:changelogs/changelog.yaml',
      '1.1.0:changelogs/changelog.yaml',
    ]);
  });

  test('has a gap, and the way to fill it, in a shallow clone', async () => {
    const { history } = await openLocal(cloneOf(branchedCollection().folder, '--depth=1', '--branch=stable-2'));
    expect(diffHistory(history, '0.9.0').gaps).toMatchObject([{ from: '0.9.0', to: '1.0.0', fill: 'galaxy:acme.tea' }]);
  });

  test('shows uncommitted notes, leaves the work tree as it is, and ignores feature branches', async () => {
    const repository = tempRepository();
    repository.commit({ 'CHANGELOG.md': changelogOf('1.0.0') });
    repository.run('switch', '--create', 'try-2.0');
    repository.commit({ 'CHANGELOG.md': changelogOf('9.0.0') });
    repository.run('switch', 'main');
    writeFiles(repository.folder, { 'CHANGELOG.md': changelogOf('1.1.0', '1.0.0') });
    const state = () =>
      stampOf(['CHANGELOG.md', '.git', '.git/index'].map((file) => path.join(repository.folder, file)));
    const before = state();
    expect((await openLocal(repository.folder)).versions).toEqual(['1.1.0', '1.0.0']);
    expect(state()).toBe(before);
  });

  test('puts the unreleased notes of a release branch after that branch, not after newer ones', async () => {
    const repository = branchedCollection();
    repository.run('switch', 'stable-1');
    writeFiles(repository.folder, { 'changelogs/fragments/drip.yml': 'bugfixes: [Stop the drip.]\n' });
    const { history } = await openLocal(repository.folder);
    expect(diffHistory(history, '1.0.0', 'Unreleased').versions).toEqual(['Unreleased', '1.1.0']);
  });

  test('takes dates from tags, and has a gap only for a real release with no notes', async () => {
    const repository = tempRepository();
    repository.commit({ 'CHANGELOG.md': changelogOf('1.0.0') }, { tag: 'v1.0.0', date: '2023-01-05' });
    repository.commit({}, { tag: 'v1.1.0-rc1' });
    repository.commit({}, { tag: 'lid@1.0.5' });
    repository.commit({}, { tag: '2023.02.01' });
    repository.commit({ 'CHANGELOG.md': changelogOf('1.1.1 (Unreleased)', '1.0.0') }, { date: '2023-03-05' });
    for (const tag of ['v1.1.1', 'v1.1', 'v1']) repository.run('tag', '--annotate', '--message=Release', tag);
    repository.commit({}, { tag: 'v1.2.0', date: '2023-04-05' });

    const { history } = await openLocal(repository.folder);
    expect(history.versions.map(({ date }) => date)).toEqual(['2023-03-05', '2023-01-05']);
    expect(diffHistory(history, '1.0.0', '1.1.1').gaps).toEqual([]);
    expect(diffHistory(history, '1.0.0').gaps).toMatchObject([{ message: 'There are no notes for 1.2.0.' }]);
  });

  test("takes the next major's branch for unreleased until it has a date or a tag", async () => {
    const repository = tempRepository();
    repository.commit({ 'CHANGELOG.md': changelogOf('1.1.0', '1.0.0') }, { tag: 'v1.1.0' });
    repository.run('switch', '--create', '2.x');
    repository.commit({ 'CHANGELOG.md': changelogOf('2.0.0') });
    repository.run('switch', 'main');
    const { history, versions } = await openLocal(repository.folder);
    expect([versions[0], diffHistory(history, '1.0.0').to]).toEqual(['2.0.0', '1.1.0']);
  });

  test('offers the remote as the place to fill a gap, without its password', async () => {
    const repository = tempRepository();
    repository.commit({ 'CHANGELOG.md': changelogOf('1.0.0') });
    repository.run('remote', 'add', 'origin', 'https://me:secret@git.example.org/acme/kettle.git');
    const { snapshot } = await openLocal(repository.folder);
    expect(snapshot.upstream).toBe('https://git.example.org/acme/kettle.git');
  });

  test('is watched for new tags', async () => {
    const repository = branchedCollection();
    const { origin, snapshot } = await openLocal(repository.folder);
    expect(watchedPaths(origin, snapshot)).toContain(path.join(repository.folder, '.git', 'refs', 'tags'));
  });

  test('gives the inventory at a tag', async () => {
    const origin = { type: 'folder', address: branchedCollection().folder } as const;
    const at = async (version: string) => (await inventoryAt(origin, version, { settings: testSettings() }))?.plugins;
    expect(await at('1.1')).toEqual({ modules: ['m1'] });
    expect(await at('2.0.0')).toEqual({ modules: ['m1', 'm2'] });
    expect(await at('1.5.0')).toBeUndefined();
  });

  test('can be cancelled', async () => {
    const controller = new AbortController();
    const report = ({ message }: { message: string }) => message.includes('stable-2') && controller.abort();
    const context = { settings: testSettings(), signal: controller.signal, report };
    const loading = loadSnapshot({ type: 'folder', address: branchedCollection().folder }, context);
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe("someone else's repository", () => {
  test('runs no program that its configuration or hooks name, and fetches nothing that it lacks', async () => {
    const source = branchedCollection();
    source.run('config', 'uploadpack.allowFilter', 'true');
    const clone = cloneOf(source.folder, '--filter=blob:none');
    const traces = tempFolder();
    const leaveTrace = (name: string) => `echo > "${traces.replaceAll('\\', '/')}/${name}"; false`;
    const keys = ['core.fsmonitor', 'core.pager', 'pager.for-each-ref', 'pager.cat-file', 'core.alternateRefsCommand'];
    for (const key of [...keys, 'filter.x.smudge', 'filter.x.clean', 'diff.x.textconv', 'remote.origin.uploadpack']) {
      git(clone, ['config', key, leaveTrace(key)]);
    }
    git(clone, ['config', 'protocol.file.allow', 'always']);
    writeFiles(clone, { '.git/info/attributes': '* filter=x diff=x\n' });
    for (const hook of ['post-checkout', 'post-index-change', 'reference-transaction']) {
      writeFileSync(path.join(clone, '.git', 'hooks', hook), `#!/bin/sh\n${leaveTrace(hook)}\n`, { mode: 0o755 });
    }

    const { problems } = await openLocal(clone);
    expect(problems[0]).toMatch(/^stable-2:changelogs\/changelog\.yaml (is missing|cannot be read)/);
    expect(readdirSync(traces)).toEqual([]);

    // The same reads by plain git do run them.
    expect(() => git(clone, ['show', 'origin/stable-2:changelogs/changelog.yaml'])).toThrow('git');
    git(clone, ['status']);
    expect(readdirSync(traces)).toEqual(expect.arrayContaining(['core.fsmonitor', 'remote.origin.uploadpack']));
  });

  test('may have a folder, a remote and a tag whose names start with a dash', async () => {
    const repository = branchedCollection();
    repository.run('update-ref', 'refs/remotes/--output=trace/stable-1', 'stable-1');
    repository.run('update-ref', 'refs/tags/--help', 'stable-1');
    repository.run('update-ref', '-d', 'refs/heads/stable-1');
    repository.run('tag', '--delete', '1.1.0');
    const cwd = tempFolder();
    renameSync(repository.folder, path.join(cwd, '--version'));
    expect((await openLocal('--version', testSettings({ cwd }))).versions).toEqual(['2.0.0', '1.1.0', '1.0.0']);
  });

  test('is not confused with the one that the environment names', async () => {
    const env = { GIT_DIR: path.join(tempRepository().folder, '.git'), GIT_OBJECT_DIRECTORY: tempFolder() };
    expect((await openLocal(branchedCollection().folder, testSettings({ env }))).versions).toHaveLength(3);
  });

  test('has its links followed inside a branch only, and its oversized files refused', async () => {
    const repository = tempRepository();
    repository.commit({ 'text/all.md': changelogOf('1.0.0'), 'CHANGES.md': Buffer.alloc(LIMITS.fileBytes + 1, 'a') });
    const links = { 'HISTORY.md': 'text/all.md', 'NEWS.md': '../../private', 'RELEASES.md': 'RELEASES.md' };
    for (const [link, target] of Object.entries(links)) {
      const id = repository.run('hash-object', '-w', path.join(tempFolder({ target }), 'target'));
      repository.run('update-index', '--add', '--cacheinfo', `120000,${id},${link}`);
    }
    repository.run('commit', '--message=Links');
    const { versions, problems } = await openLocal(path.join(repository.folder, '.git'));
    expect(versions).toEqual(['1.0.0']);
    expect(problems.join(' ')).toMatch(/CHANGES\.md is over the limit.*NEWS\.md is a link that leads out.*in a circle/);
  });

  test.each([
    ['is broken', /not a git repository/, {}],
    ['has no git to read it', /git is not installed/, { PATH: path.join(import.meta.dirname, 'nowhere') }],
  ])('still shows its own files, and says what was not read, where it %s', async (_, reason, env) => {
    const folder = tempFolder({ 'CHANGELOG.md': changelogOf('1.0.0'), '.git/HEAD': 'nonsense' });
    const { versions, problems } = await openLocal(folder, testSettings({ env }));
    expect([versions, problems]).toEqual([['1.0.0'], [expect.stringMatching(reason)]]);
  });
});

test.each([
  ['stable-11', '11'],
  ['release/4.x', '4'],
  ['release-1.28', '1.28'],
  ['7-0-stable', '7.0'],
  ['v2', '2'],
  ['1.x', '1'],
  ['1234', undefined],
  ['1234-fix-drip', undefined],
  ['dependabot/lid-1.2', undefined],
])('the branch %s is for the release line %s', (branch, line) => {
  expect(branchLine(branch)).toBe(line);
});

test.each([
  ['v1.2.3', '1.2.3'],
  ['2.5.0b2', '2.5.0b2'],
  ['v3.0.0-beta.1', '3.0.0-beta.1'],
  ['release/1.2', '1.2'],
  ['kettle-v1.2.3', '1.2.3'],
  ['lid/v1.2.3', undefined],
  ['v1', undefined],
  ['r4.13', '4.13'],
  ['rel_1_19_2', '1.19.2'],
  ['2023.1-eol', undefined],
])('the tag %s of kettle is version %s', (tag, version) => {
  expect(tagVersion(tag, 'kettle')).toBe(version);
});
