import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { locate } from '../../../engine/sources/locate.ts';
import { tempFolder, testSettings, type Files } from '../../support/folders.ts';

async function located(files: Files, input: string | ((cwd: string) => string)) {
  const cwd = tempFolder(files);
  const origins = await locate(
    typeof input === 'string' ? input : input(cwd),
    testSettings({ cwd, env: { HOME: cwd } }),
  );
  return origins.map(({ type, address }) => `${type} ${address.replace(cwd, '.').replaceAll(path.sep, '/')}`);
}

test.each([
  ['relative', () => 'my notes/NEWS'],
  ['with a tilde', () => '~/my notes/NEWS'],
  ['in quotes', (cwd: string) => ` "${path.join(cwd, 'my notes', 'NEWS')}" `],
  ['as a file URL', (cwd: string) => pathToFileURL(path.join(cwd, 'my notes', 'NEWS')).href],
])('takes a path that is typed %s', async (_, input) => {
  expect(await located({ 'my notes/NEWS': '' }, input)).toEqual(['file ./my notes/NEWS']);
});

test('takes a path before a package of the same name', async () => {
  expect(await located({ 'acme.tea/CHANGELOG.md': '' }, 'acme.tea')).toEqual(['folder ./acme.tea']);
  expect(await located({}, 'acme.tea')).toEqual(['galaxy galaxy:acme.tea']);
});

test.each(['notes.md', 'docs/changes', './acme.tea', 'acme-tea-1.0.0.tar.gz', 'missing/NEWS.txt'])(
  'says that %s does not exist, and asks no registry',
  async (input) => {
    await expect(located({ 'docs/index.md': '' }, input)).rejects.toMatchObject({ code: 'not-found' });
  },
);

test('refuses an empty address, which is not the current folder', async () => {
  await expect(located({ 'CHANGELOG.md': '' }, ' ')).rejects.toMatchObject({ code: 'usage' });
});

test('gives each package of a folder, with or without notes, and nothing inside one', async () => {
  const files = {
    'ansible_collections/acme/tea/MANIFEST.json': '',
    'ansible_collections/acme/tea/roles/brew/CHANGELOG.md': '',
    'ansible_collections/acme/cups/galaxy.yml': '',
    'ansible_collections/acme.tea-1.0.0.info/GALAXY.yml': '',
    'packages/lid/CHANGELOG.md': '',
    'node_modules/other/CHANGELOG.md': '',
    'acme-pot-1.0.0.tar.gz': '',
    'kettle-changelog.md': '',
    'README.md': '',
  };
  expect(await located(files, '.')).toEqual([
    'folder ./ansible_collections/acme/cups',
    'folder ./ansible_collections/acme/tea',
    'folder ./packages/lid',
    'tarball ./acme-pot-1.0.0.tar.gz',
    'file ./kettle-changelog.md',
  ]);
});

test.each(['CHANGELOG.md', 'docs/changes.rst', '13/CHANGELOG-v13.rst'])(
  'a folder with %s is one source',
  async (file) => {
    expect(await located({ [file]: '', 'vendor/lid/CHANGELOG.md': '' }, '.')).toEqual(['folder .']);
  },
);

test('follows no link while it looks for packages', async () => {
  const found = await located({ 'vendor/lid/CHANGELOG.md': '' }, (cwd) => {
    symlinkSync(cwd, path.join(cwd, 'vendor', 'loop'), 'junction');
    symlinkSync(tempFolder({ 'CHANGELOG.md': '' }), path.join(cwd, 'vendor', 'outside'), 'junction');
    return '.';
  });
  expect(found).toEqual(['folder ./vendor/lid']);
});

test('takes a collection that is linked into place, as its developer does', async () => {
  const found = await located({ 'ansible_collections/acme/lid/galaxy.yml': '' }, (cwd) => {
    symlinkSync(tempFolder({ 'galaxy.yml': '' }), path.join(cwd, 'ansible_collections/acme/spout'), 'junction');
    return '.';
  });
  expect(found).toEqual(['folder ./ansible_collections/acme/lid', 'folder ./ansible_collections/acme/spout']);
});
