import { describe, expect, test } from 'vitest';
import { BROKEN_TF, changed, check, needs, NOTES, pond, provider, rangesOf } from '../../support/base.ts';
import { startGalaxy, type FakeVersion } from '../../support/fake-galaxy.ts';
import { tempFolder, testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { collectionNotes, effectsOf, impactOf, installCollections, pluginFile } from '../../support/impact.ts';

const VAULT = { 'group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n3031\n' };

const pondAndReed = (version: string) => ({
  'requirements.yml': `collections:\n${needs(version)}${needs('1.0.0', 'acme.reed')}`,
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
    const play = '- hosts: all\n  tasks:\n    - acme.pond.pump: { speed: 1 }\n    - acme.reed.cut: {}\n';
    const { folder } = changed({ ...pondAndReed('1.0.0'), 'site.yml': play }, pondAndReed('1.1.0'));
    expect(await impactOf(folder, { base: 'main' }, settings)).toMatchObject({ complete: true });

    for (const [version, declared] of [
      ['2.0.0', '2.0.0'],
      ['3.0.0', '>=1.1.0'],
    ] as const) {
      publish(version, { removed_features: ['pump - the ``speed`` option has been removed.'] });
      writeFiles(folder, pondAndReed(declared));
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
    const play =
      '- hosts: all\n  collections: [acme.pond, acme.reed]\n  tasks:\n    - cut: {}\n    - acme.pond.pump: {}\n';
    const { folder } = changed({ ...pondAndReed('1.0.0'), 'site.yml': play }, pondAndReed('2.0.0'));
    const report = await check(folder, {
      notes: { 'acme.pond': [old('acme.pond'), next('acme.pond')], 'acme.reed': old('acme.reed') },
    });
    expect(report).toMatchObject({ unreadFiles: [], complete: true, dependencies: [{ name: 'acme.pond' }] });
    expect(effectsOf(report)).toEqual(['warns 5']);
  });
});
