import path from 'node:path';
import { expect, test } from 'vitest';
import { loadFiles } from '../../../../engine/sources/files-at.ts';
import { remoteOrigin } from '../../../../engine/sources/remote/address.ts';
import type { Origin } from '../../../../engine/sources/snapshot.ts';
import { startCodeHost } from '../../../support/fake-code-host.ts';
import { startGalaxy, tarball } from '../../../support/fake-galaxy.ts';
import { startRegistry } from '../../../support/fake-registry.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../../support/folders.ts';
import { git } from '../../../support/git.ts';
import { manifestOf } from '../../../support/local-sources.ts';
import { startFileServer } from '../../../support/web-server.ts';
import { notesOn, online } from './loading.ts';

async function textAt(origin: Origin, version: string, file: string, settings = testSettings()) {
  const tree = await loadFiles(origin, version, { settings });
  return tree ? tree.read(file) : 'no files';
}

const folder = (...parts: string[]): Origin => ({ type: 'folder', address: path.join(...parts) });

function tagged(tags: Record<string, Files>) {
  const root = tempFolder();
  git(root, ['init']);
  for (const [tag, files] of Object.entries(tags)) {
    writeFiles(root, files);
    git(root, ['add', '.']);
    git(root, ['commit', '-m', tag]);
    git(root, ['tag', tag]);
  }
  return root;
}

const MANY = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`plugins/p${n % 10}/m${n}.py`, `module ${n}`]));

test.for<[string, Files]>([
  ['an installed collection', { 'MANIFEST.json': manifestOf('acme.pond', '2.0.0') }],
  ['an installed role', { 'meta/.galaxy_install_info': 'version: v2.0.0\n' }],
  ['a released module', { 'CHANGELOG.md': notesOn('2.0.0', '1.0.0') }],
])('%s has the files of its own version only, in a folder or a tarball', async ([, marks]) => {
  const files = { ...marks, 'main.tf': 'two' };
  const archive = { 'pond.tar.gz': tarball(files) };
  const server = await startFileServer(archive);
  const origins: Origin[] = [
    folder(tempFolder(files)),
    { type: 'tarball', address: path.join(tempFolder(archive), 'pond.tar.gz') },
    remoteOrigin(`${server.url}/pond.tar.gz`)!,
  ];
  for (const origin of origins) {
    expect(await textAt(origin, '2.0.0', 'main.tf', online())).toBe('two');
    expect(await textAt(origin, '1.0.0', 'main.tf', online())).toBe('no files');
  }
});

test('a module that Terraform installed has the version in modules.json', async () => {
  const modules = JSON.stringify({ Modules: [{ Key: '' }, { Key: 'net', Version: '2.0.0' }] });
  const root = tempFolder({ 'modules.json': modules, 'net/main.tf': 'two' });
  expect(await textAt(folder(root, 'net'), '2.0.0', 'main.tf')).toBe('two');
});

test('a lone changelog has no files, nor has a copy with unreleased changes', async () => {
  expect(await textAt(folder(tempFolder({ 'CHANGELOG.md': notesOn('2.0.0') })), '2.0.0', 'main.tf')).toBe('no files');
  const ahead = tempFolder({ 'CHANGELOG.md': notesOn('Unreleased', '2.0.0'), 'main.tf': '' });
  expect(await textAt(folder(ahead), '2.0.0', 'main.tf')).toBe('no files');
});

test('a tag is read in parallel, and again after a pause', async () => {
  const root = tagged({ 'v1.0.0': MANY, '2.0.0': { 'plugins/p0/m0.py': 'changed' } });
  const tree = (await loadFiles(folder(root), '1.0.0', { settings: testSettings() }))!;
  expect(await Promise.all(Object.keys(MANY).map(tree.read))).toEqual(Object.values(MANY));
  expect(await textAt(folder(root), '2.0.0', 'plugins/p0/m0.py')).toBe('changed');
  expect(await textAt(folder(root), '3.0.0', 'plugins/p0/m0.py')).toBe('no files');
  expect(await tree.read('plugins/p0/m0.py')).toBe('module 0');
});

test("a package in a subfolder is read at its own tags, and not at another product's", async () => {
  const galaxy = (version: string) => `namespace: acme\nname: pond\nversion: ${version}\n`;
  const root = tagged({
    'pond-v1.0.0': { 'pond/a.py': 'one' },
    '2.0.0': { 'pond/a.py': 'two', 'pond/galaxy.yml': galaxy('2.0.0') },
    '7.0.0': { 'pond/a.py': 'three', 'pond/galaxy.yml': galaxy('3.0.0') },
  });
  const texts = ['1.0.0', '2.0.0', '3.0.0', '7.0.0'].map((version) => textAt(folder(root, 'pond'), version, 'a.py'));
  expect(await Promise.all(texts)).toEqual(['one', 'two', 'three', 'no files']);
});

test('Galaxy gives the tarball of a version, and a failure is no answer', async () => {
  const galaxy = await startGalaxy({ 'acme.pond': { '1.0.0': { files: { 'plugins/modules/a.py': 'one' } } } });
  const at = (version: string) =>
    textAt(remoteOrigin('acme.pond')!, version, 'plugins/modules/a.py', online(galaxy.env));
  expect([await at('1.0.0'), await at('2.0.0')]).toEqual(['one', 'no files']);
  galaxy.fail('artifacts', { status: 403 });
  galaxy.fail('versions', { status: 403 });
  await expect(at('1.0.0')).rejects.toMatchObject({ code: 'denied' });
});

test.for(['github', 'gitlab', 'gitea', 'bitbucket-server'] as const)(
  '%s gives a few files one by one, and many from one archive',
  async (kind) => {
    const host = await startCodeHost(kind, { 'acme/pond': { branches: { main: {} }, tags: { 'v1.0.0': MANY } } });
    const origin = remoteOrigin(`${host.url}/${kind === 'bitbucket-server' ? 'scm/' : ''}acme/pond.git`)!;
    const tree = (await loadFiles(origin, '1.0.0', { settings: online(host.env) }))!;
    expect([await tree.read('plugins/p1/m1.py'), await tree.read('absent.py')]).toEqual(['module 1', undefined]);
    expect(host.requests.filter(({ path }) => /archive|tarball/.test(path))).toEqual([]);
    expect(await Promise.all(Object.keys(MANY).map(tree.read))).toEqual(Object.values(MANY));
    for (let n = 0; n < 10; n++) expect(await tree.list(`plugins/p${n}`)).toHaveLength(20);
    expect(host.requests.length).toBeLessThan(7);
    expect(await textAt(origin, '2.0.0', 'absent.py', online(host.env))).toBe('no files');
  },
);

test.for(['acme/cloud', 'acme/net/cloud'])('the registry package %s is its repository at the tag', async (name) => {
  const tags = { 'v1.0.0': { 'docs/a.md': 'one' } };
  const host = await startCodeHost('github', { 'acme/pond': { branches: { main: { 'docs/a.md': 'next' } }, tags } });
  const registry = await startRegistry({
    [name]: { versions: { '1.0.0': '2024-01-01' }, source: `${host.url}/acme/pond` },
  });
  const at = (version: string) =>
    textAt(remoteOrigin(`terraform:${name}`)!, version, 'docs/a.md', online({ ...host.env, ...registry.env }));
  expect([await at('1.0.0'), await at('2.0.0')]).toEqual(['one', 'no files']);
});
