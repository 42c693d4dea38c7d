import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import type { History } from '../../../engine/history/history.ts';
import { locate } from '../../../engine/sources/locate.ts';
import { readTree } from '../../../engine/sources/read-tree.ts';
import { treeOfFiles } from '../../../engine/sources/tree.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { tempFolder, testSettings } from '../../support/folders.ts';
import { git, tempRepository } from '../../support/git.ts';
import { changelogOf, changelogYaml, openLocal } from '../../support/local-sources.ts';

const DEBIAN =
  'kettle (1.1-1) unstable; urgency=low\n\n  * A lid.\n\n -- Team <team@example.org>  Thu, 02 May 2024 10:00:00 +0000\n';

function changes(history: History, from: string, to?: string) {
  return diffHistory(history, from, to).entries.map(({ version, entry }) => `${version} ${entry.kind}: ${entry.text}`);
}

async function pathsRead(files: Record<string, string>) {
  const listed = Object.keys(files).map((file) => ({ path: file }));
  const tree = treeOfFiles(listed, async (file) => files[file]);
  return (await readTree(tree, { name: 'kettle' })).documents.map(({ file }) => file);
}

describe('names', () => {
  test.each([
    [{ 'notes/kettle-1.1.0.md': '- A lid.\n', 'notes/kettle-1.0.0.md': '- First.\n' }],
    [{ 'note/1.1.0-from-1.0.0.md': '- A lid.\n', 'note/1.0.0.md': '- First.\n' }],
    [{ 'doc/ReleaseNotes1.1.0.md': '- A lid.\n', 'doc/ReleaseNotes1.0.0.md': '- First.\n' }],
    [{ 'release-notes/VERSION-1.x': changelogOf('1.0.0'), 'release-notes/VERSION': changelogOf('1.1.0') }],
    [{ 'docs/2011-news.md': changelogOf('1.0.0'), 'docs/2012-news.md': changelogOf('1.1.0') }],
    [{ 'CHANGELOG.md': changelogOf('1.1.0'), 'CHANGELOG.old.md.gz': gzipSync(changelogOf('1.0.0')) }],
  ])('finds and joins %#', async (files) => {
    expect((await openLocal(tempFolder(files))).versions).toEqual(['1.1.0', '1.0.0']);
  });

  test("takes only its own of several products' files", async () => {
    const files = { 'notes/kettle-1.0.0.md': '- First.\n', 'notes/lid-2.0.0.md': '- Round.\n' };
    expect(await pathsRead(files)).toEqual(['notes/kettle-1.0.0.md']);
  });

  test.each(['doc', 'doc/changelog.Debian.gz'])(
    'names a Debian changelog for its package, opened as %s',
    async (place) => {
      const folder = tempFolder({ 'doc/changelog.Debian.gz': gzipSync(DEBIAN) });
      const { history } = await openLocal(path.join(folder, place));
      expect(history).toMatchObject({ name: 'kettle', identity: 'kettle', versions: [{ version: '1.1-1' }] });
    },
  );
});

describe('a stale file', () => {
  test.each([
    ['CHANGELOG.md', 'NEWS.md'],
    ['CHANGELOG.md', 'RELEASE.md'],
    ['CHANGELOG.md', 'docs/releases.md'],
    ['docs/changelog.md', 'docs/whats-new.md'],
    ['CHANGELOG.rst', 'CHANGELOG.md'],
  ])('%s does not hide %s', async (stale, live) => {
    const folder = tempFolder({ [stale]: changelogOf('1.0.0'), [live]: changelogOf('2.0.0') });
    expect((await openLocal(folder)).versions).toEqual(['2.0.0', '1.0.0']);
  });

  test('that is generated does not hide a changelog that is written by hand', async () => {
    const folder = tempFolder({
      'changelogs/changelog.yaml': changelogYaml({ '1.0.0': '2024-01-01' }),
      'CHANGELOG.rst': changelogOf('1.0.0'),
      'CHANGELOG.md': changelogOf('2.0.0', '1.0.0'),
    });
    expect((await openLocal(folder)).versions).toEqual(['2.0.0', '1.0.0']);
  });

  test.each(['NEWS.md', 'docs/releases/2.0.0.md'])('does not hide the breaks that %s alone declares', async (file) => {
    const fuller = '## 2.0.0\n\n### Breaking changes\n\n- No lid.\n\n### Fixed\n\n- A drip.\n';
    const { history } = await openLocal(tempFolder({ 'CHANGELOG.md': changelogOf('2.0.0', '1.0.0'), [file]: fuller }));
    expect(changes(history, '1.0.0')).toEqual([expect.stringContaining('Change of 2.0.0.'), '2.0.0 breaking: No lid.']);
  });

  test('is not continued by the steps of a release process', async () => {
    const files = { 'CHANGELOG.md': changelogOf('1.0.0'), 'RELEASE.md': changelogOf('4.1', '4.2') };
    expect(await pathsRead(files)).toEqual(['CHANGELOG.md']);
  });
});

test('files of one kind are joined into the versions of the index beside them', async () => {
  const { history } = await openLocal(
    tempFolder({
      'docs/release-notes/index.md': '## 2.0.0\n\n### Fixes\n\n- A drip.\n\n## 1.0.0\n\n- First.\n',
      'docs/release-notes/breaking-changes.md': '# Breaking changes\n\n## 2.0.0\n\n- The port moves.\n',
      'docs/release-notes/deprecations.md': '# Deprecations\n\n## 2.0.0\n\n- The whistle.\n',
    }),
  );
  expect(changes(history, '1.0.0').sort()).toEqual([
    '2.0.0 breaking: The port moves.',
    '2.0.0 deprecated: The whistle.',
    '2.0.0 fixed: A drip.',
  ]);
  expect(diffHistory(history, '1.0.0').entries.map(({ file }) => path.basename(file))).toContain('breaking-changes.md');
});

test.each([
  ['CHANGELOG.md', new Uint8Array([137, 80, 0, 0])],
  ['CHANGELOG.md', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n'],
  ['CHANGELOG.md', '<!DOCTYPE html><html><body>Sign in</body></html>'],
  ['CHANGELOG.md.gz', 'Not packed.'],
  ['CHANGELOG.md.gz', gzipSync(Buffer.alloc(LIMITS.fileBytes + 1, ' '))],
  ['UPGRADE-2.0.md', new Uint8Array([137, 80, 0, 0])],
])('an unreadable %s makes every diff incomplete (%#)', async (file, content) => {
  const { history } = await openLocal(tempFolder({ [file]: content, 'HISTORY.md': changelogOf('1.0.1', '1.0.0') }));
  expect(history.partial).toMatchObject([{ file }]);
  expect(diffHistory(history, '1.0.0').complete).toBe(false);
});

describe('notes that are elsewhere', () => {
  const notes = changelogOf('2.0.0');

  test.each([
    'See [the log](core/log.md).',
    'It lives [here](https://git.example/acme/kettle/blob/main/core/log.md) now.',
    '.. include:: core/log.md',
    'core/log.md',
  ])('are followed from %j', async (pointer) => {
    expect(await pathsRead({ 'CHANGELOG.md': pointer, 'core/log.md': notes })).toEqual(['core/log.md']);
  });

  test('are joined with the old ones that stayed', async () => {
    const stayed = `# Changelog\n\nThe notes have moved to core/log.md.\n\n${changelogOf('1.0.0')}`;
    expect(await pathsRead({ 'CHANGELOG.md': stayed, 'core/log.md': notes })).toEqual(['CHANGELOG.md', 'core/log.md']);
  });

  test("are not mixed where a root points to each package's", async () => {
    const files = { 'a/CHANGELOG.md': notes, 'b/CHANGELOG.md': changelogOf('5.0.0') };
    const { history } = await openLocal(
      tempFolder({ ...files, 'CHANGELOG.md': 'See a/CHANGELOG.md, b/CHANGELOG.md.' }),
    );
    expect(history.versions).toEqual([]);
    expect(history.warnings[0]?.message).toBe('CHANGELOG.md only points to a/CHANGELOG.md, b/CHANGELOG.md.');
  });

  test.each(['kettle', 'packages/kettle', 'charts/kettle', 'charts/other'])('are found in %s', async (folder) => {
    const files = { [`${folder}/CHANGELOG.md`]: notes, 'lid/CHANGELOG.md': changelogOf('5.0.0') };
    expect(await pathsRead(files)).toEqual([`${folder}/CHANGELOG.md`]);
  });

  test("of the package that is named like a repository are that repository's", async () => {
    const folder = path.join(tempFolder({ 'kettle/kettle/NEWS': notes, 'kettle/lid/NEWS': notes }), 'kettle');
    git(folder, ['init']);
    expect(await locate(folder, testSettings())).toEqual([{ type: 'folder', address: path.join(folder, 'kettle') }]);
  });

  test('are never test fixtures', async () => {
    const folder = tempFolder({ 'tests/a/CHANGELOG.md': notes, 'src/__fixtures__/NEWS': notes, 'lid/NEWS': notes });
    expect(await locate(folder, testSettings())).toEqual([{ type: 'folder', address: path.join(folder, 'lid') }]);
  });
});

describe('tags', () => {
  test.each(['api-v', 'api/v', 'packages/api/v', '@acme/rest@'])(
    'such as %s2.0.0 are releases of a package in a monorepo',
    async (prefix) => {
      const repository = tempRepository();
      const files = { 'packages/api/package.json': '{ "name": "@acme/rest" }' };
      repository.commit({ ...files, 'packages/api/CHANGELOG.md': changelogOf('1.0.0') }, { tag: `${prefix}1.0.0` });
      repository.commit({}, { tag: `${prefix}2.0.0` });
      repository.commit({}, { tag: 'web-v3.0.0' });
      repository.commit({}, { tag: 'v4.0.0' });
      const { history } = await openLocal(path.join(repository.folder, 'packages/api'));
      expect(diffHistory(history, '1.0.0')).toMatchObject({ complete: false, gaps: [{ from: '1.0.0', to: '2.0.0' }] });
    },
  );

  test('with a prefix are known by their versions in a clone of another name', async () => {
    const repository = tempRepository();
    repository.commit({ 'CHANGELOG.md': changelogOf('1.0.0') }, { tag: 'kettle-1.0.0' });
    repository.commit({}, { tag: 'kettle-2.0.0' });
    expect(diffHistory((await openLocal(repository.folder)).history, '1.0.0').gaps).toMatchObject([{ to: '2.0.0' }]);
  });

  test.each(['1.2.{1,2}', '1.2.1,1.2.2'])('under the one heading %s are no gap', async (heading) => {
    const repository = tempRepository();
    for (const tag of ['1.2.0', '1.2.1', '1.2.2']) {
      repository.commit({ 'CHANGELOG.md': `## ${heading}\n\n- A drip.\n\n${changelogOf('1.2.0')}` }, { tag });
    }
    const { history } = await openLocal(repository.folder);
    expect(diffHistory(history, '1.2.0')).toMatchObject({ to: '1.2.2', complete: true, entries: [{}] });
  });
});

test("reno's notes go under the first tag that holds them, and under a backport's", async () => {
  const repository = tempRepository();
  const note = (name: string, text: string) => ({ [`releasenotes/notes/${name}.yaml`]: `---\n${text}\n` });
  const drip = note('drip-00000000000000c3', 'fixes:\n  - A drip.');
  repository.commit({ README: '' }, { tag: '0.9.0', date: '2023-01-01' });
  repository.commit(note('lid-00000000000000a1', 'features:\n  - A lid.'), { tag: '1.0.0', date: '2023-02-01' });
  repository.run('switch', '--create', 'stable/spring');
  repository.commit(drip, { tag: '1.0.1', date: '2023-05-01' });
  repository.run('tag', '2023.1');
  repository.run('switch', 'main');
  repository.run('mv', 'releasenotes/notes/lid-00000000000000a1.yaml', 'releasenotes/notes/top-00000000000000a1.yaml');
  const port = note('port-00000000000000b2', 'upgrade:\n  - |\n    The port moves.');
  repository.commit({ ...drip, ...port }, { tag: '2.0.0', date: '2023-04-01' });
  repository.commit({}, { tag: '2.1.0', date: '2023-06-01' });
  repository.commit(note('spout-00000000000000d4', 'deprecations:\n  - The spout.'));

  const { history } = await openLocal(repository.folder);
  expect(changes(history, '0.9.0', 'unreleased')).toEqual([
    'Unreleased deprecated: The spout.',
    '2.0.0 fixed: A drip.',
    '2.0.0 breaking: The port moves.',
    '1.0.0 added: A lid.',
  ]);
  expect(changes(history, '1.0.1', '2.1.0')).toEqual(['2.0.0 breaking: The port moves.']);
  expect(diffHistory(history, '0.9.0').complete).toBe(true);
});

test('a new major after the last reno note is a gap', async () => {
  const repository = tempRepository();
  repository.commit({ 'releasenotes/notes/lid.yaml': 'features:\n  - A lid.\n' }, { tag: '1.0.0' });
  repository.commit({}, { tag: '2.0.0' });
  expect(diffHistory((await openLocal(repository.folder)).history, '1.0.0').gaps).toMatchObject([{ to: '2.0.0' }]);
});

test('a version that only a file of one kind has is a gap', async () => {
  const files = { 'changelog/index.md': changelogOf('1.0.0'), 'changelog/deprecations.md': changelogOf('2.0.0') };
  const { history } = await openLocal(tempFolder(files));
  expect(diffHistory(history, '1.0.0')).toMatchObject({ gaps: [{ to: '2.0.0' }], entries: [{ version: '2.0.0' }] });
});

test('a Debian revision is no pre-release, and can be the newest', async () => {
  const { history } = await openLocal(tempFolder({ changelog: `${DEBIAN}\n${DEBIAN.replace('1.1-1', '1.0')}` }));
  expect(diffHistory(history, '1.0').to).toBe('1.1-1');
});
