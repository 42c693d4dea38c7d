import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { diffHistory } from '../../../engine/history/diff.ts';
import { stampOf } from '../../../engine/stamp.ts';
import { watchedPaths } from '../../../engine/sources/load.ts';
import { readTree } from '../../../engine/sources/read-tree.ts';
import { treeOfFiles } from '../../../engine/sources/tree.ts';
import { LIMITS } from '../../../parsers/limits.ts';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';
import { changelogOf, changelogYaml, manifestOf, openLocal } from '../../support/local-sources.ts';
import { inventoryAt } from '../../support/inventory.ts';

describe('finding notes', () => {
  test.each([
    'CHANGELOG_v1.md',
    'CHANGELOG-v1.md',
    'CHANGELOG-1.x.md',
    'changelog.old',
    'CHANGELOG-pre-2.0.md',
    'HISTORY.md',
    'CHANGELOG/CHANGELOG-1.0.md',
    'changelogs/v1.md',
    'changelogs/archive/CHANGELOG-v1.md',
    'docs/release-notes/1.0.0.md',
    '1/CHANGELOG-v1.md',
  ])('joins the older notes in %s', async (file) => {
    const folder = tempFolder({ 'CHANGELOG.md': changelogOf('2.0.0'), [file]: changelogOf('1.0.0') });
    expect((await openLocal(folder)).versions).toEqual(['2.0.0', '1.0.0']);
  });

  test.each(['CHANGELOG-cli.md', 'docs/history.md', 'vendor/other/CHANGELOG.md', 'changelog.py', 'changes.yml'])(
    'does not take %s for a part of the changelog',
    async (file) => {
      const folder = tempFolder({ 'CHANGELOG.md': changelogOf('2.0.0'), [file]: changelogOf('1.0.0') });
      expect((await openLocal(folder)).versions).toEqual(['2.0.0']);
    },
  );

  test.each(['Changes', 'NEWS.txt', 'docs/source/history.md', 'RELEASE_NOTES.MD'])('finds a lone %s', async (file) => {
    expect((await openLocal(tempFolder({ [file]: changelogOf('1.0.0') }))).versions).toEqual(['1.0.0']);
  });

  test('reads a file alone', async () => {
    const folder = tempFolder({ 'kettle/CHANGELOG.md': changelogOf('2.0.0'), 'kettle/HISTORY.md': changelogOf('1.0') });
    const { versions, history } = await openLocal(path.join(folder, 'kettle/CHANGELOG.md'));
    expect([history.name, versions]).toEqual(['kettle', ['2.0.0']]);
  });

  test('takes a file that is named for a release as its notes, a pre-release too', async () => {
    const { history } = await openLocal(
      tempFolder({ 'changelogs/2.0.0.md': '- Final touch.\n', 'changelogs/2.0.0-rc1.md': '- New spout.\n' }),
    );
    const texts = history.versions.map(({ version, sections }) => [version, sections[0]?.entries[0]?.text]);
    expect(texts).toEqual([
      ['2.0.0', 'Final touch.'],
      ['2.0.0-rc1', 'New spout.'],
    ]);
  });

  test('finds guides, and no other pages', async () => {
    const guide = (title: string) => `# ${title}\n\n## The lid is gone\n\nUse a cover.\n`;
    const { history, versions } = await openLocal(
      tempFolder({
        'CHANGELOG.md': changelogOf('4.0.0'),
        'website/docs/guides/version_2_upgrade.html.markdown': guide('Version 2 Upgrade Guide'),
        'docs/UPGRADE-3.0.md': guide('What to do'),
        'docs/upgrading/4.0.md': guide('What to do'),
        'docs/database-migration.md': changelogOf('9.0.0'),
      }),
    );
    expect(history.guides.map(({ version }) => version)).toEqual(['2.0.0', '3.0.0', '4.0.0']);
    expect(versions).toEqual(['4.0.0']);
  });

  test('names a provider by its Go module', async () => {
    const files = { 'go.mod': 'module github.com/acme/terraform-provider-tea\n', 'CHANGELOG.md': changelogOf('1.0.0') };
    expect((await openLocal(tempFolder(files))).history).toMatchObject({
      name: 'acme/tea',
      upstream: 'terraform:acme/tea',
    });
  });

  test('notices a changed placeholder and a new file through the paths that it watches', async () => {
    const folder = tempFolder({ 'CHANGELOG.md': changelogOf('2.0.0'), 'changelogs/CHANGELOG-v1.md': 'To come.\n' });
    const { origin, snapshot } = await openLocal(folder);
    const watched = watchedPaths(origin, snapshot);
    const before = stampOf(watched);
    writeFiles(folder, { 'changelogs/CHANGELOG-v1.md': changelogOf('1.0.0') });
    expect(stampOf(watched)).not.toBe(before);
    expect(watched).toEqual(expect.arrayContaining([folder, path.join(folder, 'changelogs')]));
  });
});

describe('a collection', () => {
  const rst = 'v1.1.0\n======\n\nBugfixes\n--------\n\n- Change of 1.1.0.\n';

  test('keeps one rendering of its notes, with the dates of changelog.yaml', async () => {
    const { files, history } = await openLocal(
      tempFolder({
        'MANIFEST.json': manifestOf('acme.tea', '1.1.0'),
        'CHANGELOG.rst': rst,
        'CHANGELOG.md': changelogOf('1.1.0'),
        'changelogs/changelog.yaml': changelogYaml({ '1.1.0-a1': '2024-02-01', '1.1.0': '2024-03-01' }),
      }),
    );
    expect(files).toEqual(['CHANGELOG.rst']);
    expect(history).toMatchObject({
      name: 'acme.tea',
      upstream: 'galaxy:acme.tea',
      versions: [{ date: '2024-03-01' }],
    });
  });

  test('takes from changelog.yaml a release and an ancestor that the rendering lacks', async () => {
    const yaml = changelogYaml({ '1.1.0': '2024-03-01', '1.2.0': '2024-04-01' }, '1.0.0');
    const { history } = await openLocal(tempFolder({ 'CHANGELOG.rst': rst, 'changelogs/changelog.yml': yaml }));
    expect(history.versions).toMatchObject([
      { version: '1.2.0', file: 'changelogs/changelog.yml' },
      { version: '1.1.0', file: 'CHANGELOG.rst', ancestor: '1.0.0' },
    ]);
  });

  test('shows the fragments that no release has taken in as Unreleased', async () => {
    const { history } = await openLocal(
      tempFolder({
        'changelogs/changelog.yaml': changelogYaml({ '1.1.0': '2024-03-01' }),
        'changelogs/config.yaml': 'notesdir: notes\n',
        'changelogs/notes/1.1.0.yml': 'bugfixes: [Change of 1.1.0.]\n',
        'changelogs/notes/.hidden.yml': 'bugfixes: [Hidden.]\n',
        'changelogs/notes/a.yml': 'bugfixes: [Stop the drip.]\n',
        'changelogs/notes/b.yaml': 'bugfixes: [Stop the whistle.]\nbreaking_changes: [No more lid.]\n',
      }),
    );
    const { entries, complete } = diffHistory(history, '1.1.0', 'unreleased');
    expect(entries.map(({ entry: { text, kind }, file }) => [kind, text, file]).sort()).toEqual([
      ['breaking', 'No more lid.', 'changelogs/notes/b.yaml'],
      ['fixed', 'Stop the drip.', 'changelogs/notes/a.yml'],
      ['fixed', 'Stop the whistle.', 'changelogs/notes/b.yaml'],
    ]);
    expect(complete).toBe(true);
  });

  test('has a gap where it is newer than its notes', async () => {
    const folder = tempFolder({ 'MANIFEST.json': manifestOf('acme.tea', '1.1.1'), 'CHANGELOG.rst': rst });
    expect(diffHistory((await openLocal(folder)).history, '1.1.0').gaps).toEqual([
      { from: '1.1.0', to: '1.1.1', message: 'There are no notes for 1.1.1.', fill: 'galaxy:acme.tea' },
    ]);
  });

  test('says where the notes are when it has only a placeholder', async () => {
    const { history } = await openLocal(tempFolder({ 'changelogs/changelog.yaml': changelogYaml({}, '3.0.0') }));
    expect(history.versions).toEqual([]);
    expect(history.warnings[0]?.message).toMatch(/only what follows 3\.0\.0.*release branches/);
  });

  test('gives its inventory for its own version only, while it is there', async () => {
    const folder = tempFolder({
      'MANIFEST.json': manifestOf('acme.tea', '1.1.0'),
      'meta/runtime.yml': 'requires_ansible: ">=2.15"\n',
      'plugins/modules/__init__.py': '',
      'plugins/modules/brew.py': '',
      'plugins/modules/win_brew.ps1': '',
      'plugins/modules/win_brew.yml': '',
      'plugins/modules/cups/rinse.py': '',
      'plugins/lookup/leaf.py': '',
      'plugins/module_utils/shared.py': '',
    });
    const at = (version: string) =>
      inventoryAt({ type: 'folder', address: folder }, version, { settings: testSettings() });
    expect(await at('1.1.0')).toEqual({
      version: '1.1.0',
      runtime: 'requires_ansible: ">=2.15"\n',
      plugins: { modules: ['brew', 'cups.rinse', 'win_brew'], lookup: ['leaf'] },
    });
    expect(await at('1.0.0')).toBeUndefined();
    rmSync(folder, { recursive: true });
    expect(await at('1.1.0')).toBeUndefined();
  });
});

describe('bad input', () => {
  test('reports a binary and an oversized part, and reads the rest', async () => {
    const folder = tempFolder({
      'CHANGELOG.md': changelogOf('3.0.0'),
      'CHANGELOG_v1.md': new Uint8Array([137, 80, 0, 0]),
      'CHANGELOG_v2.md': '',
    });
    truncateSync(path.join(folder, 'CHANGELOG_v2.md'), LIMITS.fileBytes + 1);
    const { versions, problems } = await openLocal(folder);
    expect(versions).toEqual(['3.0.0']);
    expect(problems).toEqual([expect.stringContaining('binary'), expect.stringContaining('over the limit')]);
  });

  test('says how to open a git bundle', async () => {
    const folder = tempFolder({ 'kettle.bundle': '# v2 git bundle\n' });
    await expect(openLocal(path.join(folder, 'kettle.bundle'))).rejects.toThrow('Run git clone on it');
  });

  test('refuses more files than the limit', async () => {
    const files = Array.from({ length: LIMITS.files + 1 }, (_, index) => ({ path: `docs/${index}.png` }));
    const tree = treeOfFiles(files, async () => '');
    await expect(readTree(tree, { name: 'kettle' })).rejects.toThrow('kettle is over the limit of 100,000 files.');
  });

  test('does not follow a link to a folder outside', async () => {
    const folder = tempFolder({ 'CHANGELOG.md': changelogOf('2.0.0') });
    symlinkSync(tempFolder({ 'CHANGELOG.md': changelogOf('1.0.0') }), path.join(folder, 'docs'), 'junction');
    const { versions, problems } = await openLocal(folder);
    expect(versions).toEqual(['2.0.0']);
    expect(problems).toEqual(['docs is a link that leads out of the source, so it was not read.']);
  });

  test('ends a loop of links to folders', async () => {
    const folder = tempFolder({ 'docs/CHANGELOG.md': changelogOf('1.0.0') });
    for (let name = 0; name < 30; name++) symlinkSync(folder, path.join(folder, 'docs', `v${name}`), 'junction');
    expect(await openLocal(folder)).toMatchObject({ files: ['docs/CHANGELOG.md'], problems: [] });
  });

  test.skipIf(process.platform === 'win32')('follows a link to a file only inside the folder', async () => {
    const folder = tempFolder({ 'text/all.md': changelogOf('2.0.0') });
    symlinkSync('text/all.md', path.join(folder, 'CHANGELOG.md'));
    symlinkSync(path.join(tempFolder({ private: changelogOf('1.0.0') }), 'private'), path.join(folder, 'HISTORY.md'));
    symlinkSync('NEWS.md', path.join(folder, 'NEWS.md'));
    const { versions, problems } = await openLocal(folder);
    expect(versions).toEqual(['2.0.0']);
    expect(problems).toEqual([
      expect.stringMatching(/^HISTORY\.md is a link that leads out/),
      'NEWS.md is a link that leads nowhere.',
    ]);
  });
});
