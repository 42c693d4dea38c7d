import { readdirSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { expect, test } from 'vitest';
import { tarballTree } from '../../../engine/sources/tarball.ts';
import { LIMITS, MEGABYTE } from '../../../parsers/limits.ts';
import { tarball } from '../../support/fake-galaxy.ts';
import { tempFolder, testSettings } from '../../support/folders.ts';
import { changelogOf, manifestOf, openLocal } from '../../support/local-sources.ts';
import { inventoryAt } from '../../support/inventory.ts';

const END = Buffer.alloc(1024);

/** One member as tar blocks, with no check of what its header says. */
function member(header: HeaderData, text = '') {
  const blocks = Buffer.alloc(512 + Math.ceil(text.length / 512) * 512);
  new Header({ type: 'File', size: text.length, ...header }).encode(blocks);
  blocks.write(text, 512);
  return blocks;
}

const archive = (...members: Buffer[]) => gzipSync(Buffer.concat([...members, END]));

test.each(['', 'tea-main/'])('reads a collection and its inventory from under "%s"', async (root) => {
  const longName = 'brew_'.repeat(25);
  const bytes = tarball({
    [`${root}MANIFEST.json`]: manifestOf('acme.tea', '1.1.0'),
    [`${root}CHANGELOG.md`]: changelogOf('1.1.0', '1.0.0'),
    [`${root}plugins/modules/${longName}.py`]: 'pass',
  });
  const folder = tempFolder({ 'tea.tar.gz': bytes });
  const { origin, history, versions } = await openLocal(path.join(folder, 'tea.tar.gz'));
  expect([history.name, versions]).toEqual(['acme.tea', ['1.1.0', '1.0.0']]);
  const inventory = await inventoryAt(origin, '1.1.0', { settings: testSettings() });
  expect(inventory?.plugins).toEqual({ modules: [longName] });
  expect(readdirSync(folder)).toEqual(['tea.tar.gz']);
});

test('follows links inside the archive only', async () => {
  const link = (file: string, linkpath: string) => member({ path: file, type: 'SymbolicLink', linkpath });
  const bytes = archive(
    member({ path: './docs/all.md' }, 'Notes.'),
    link('soft.md', 'docs/all.md'),
    member({ path: 'more/hard.md', type: 'Link', linkpath: 'docs/all.md' }),
    link('out.md', '../private'),
    link('loop.md', 'loop.md'),
  );
  const tree = await tarballTree(bytes, 'tea.tgz');
  expect([await tree.read('soft.md'), await tree.read('more/hard.md')]).toEqual(['Notes.', 'Notes.']);
  await expect(tree.read('out.md')).rejects.toThrow('leads out');
  await expect(tree.read('loop.md')).rejects.toThrow('in a circle');
});

test.each([
  ['a path that goes up', () => archive(member({ path: 'a/../../CHANGELOG.md' }, 'x')), /leads out of it/],
  ['an absolute path', () => archive(member({ path: '/CHANGELOG.md' }, 'x')), /leads out of it/],
  ['text', () => Buffer.from(changelogOf('1.0.0').repeat(50)), /not a tarball/],
  ['no bytes', () => Buffer.alloc(0), /not a tarball/],
  ['a download that was cut off', () => archive(member({ path: 'a' }, 'x'.repeat(9000))).subarray(0, 60), /too soon/],
  [
    'too many files',
    () => archive(Buffer.concat(Array(LIMITS.files + 1).fill(member({ path: 'a' })))),
    /100,000 files/,
  ],
])('refuses %s', async (_, bytes, message) => {
  await expect(tarballTree(bytes(), 'tea.tgz')).rejects.toThrow(message);
});

test('refuses an archive that expands hugely', async () => {
  // Gzip streams can be joined end to end, so this is 600 MB in under one.
  const part = gzipSync(
    Buffer.concat([member({ path: 'zeros.bin', size: 10 * MEGABYTE }), Buffer.alloc(10 * MEGABYTE)]),
  );
  const bytes = Buffer.concat([...Array(60).fill(part), gzipSync(END)]);
  await expect(tarballTree(bytes, 'tea.tgz')).rejects.toThrow('over the limit of 500 MB for an unpacked tarball');
});
