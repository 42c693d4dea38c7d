import path from 'node:path';
import { expect, test } from 'vitest';
import { diffHistory } from '../../engine/history/diff.ts';
import { locate } from '../../engine/sources/locate.ts';
import { countKinds } from '../../parsers/kinds.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { openLocal } from '../support/local-sources.ts';
import { inventoryAt } from '../support/inventory.ts';

test('a clone of community.general gives the net change from 8.6.11 to 12.4.0', async () => {
  const folder = tempFolder();
  git(folder, ['clone', corpusPath('community.general.bundle'), 'clone']);
  const { history, origin, files } = await openLocal(path.join(folder, 'clone'));
  const diff = diffHistory(history, '8.6.11', '12.4.0');

  expect(diff).toMatchObject({ complete: true, gaps: [] });
  expect(countKinds(diff.entries.map(({ entry }) => entry))).toMatchObject({ breaking: 11, removed: 53 });
  expect(diff.entries.filter(({ entry: { kind, form } }) => kind !== 'note' && form !== 'plugin')).toHaveLength(1748);
  expect(diff.versions.join(' ')).toBe('12.4.0 12.3.0 12.2.0 12.1.0 12.0.1 12.0.0 11.0.0 10.0.0 9.0.0');
  expect(diff.sideBranch).toEqual(expect.arrayContaining(['11.4.6', '11.4.9']));
  expect(diff.requirements).toContainEqual({ name: 'ansible-core', minimum: '2.17', version: '12.0.0' });
  expect(files).toHaveLength(6);

  const modulesAt = async (version: string) =>
    (await inventoryAt(origin, version, { settings: testSettings() }))?.plugins?.modules;
  expect(await modulesAt('8.6.11')).toContain('rax');
  expect(await modulesAt('12.4.0')).not.toContain('rax');
});

test('the installed community.general has a gap up to 11.0.0', async () => {
  const { history } = await openLocal(corpusPath('collections/ansible_collections/community/general'));
  const diff = diffHistory(history, '8.6.11', '12.4.0');
  expect(diff.entries.filter(({ entry: { kind } }) => kind === 'breaking' || kind === 'removed')).toHaveLength(14);
  expect(diff.gaps).toMatchObject([{ from: '8.6.11', to: '11.0.0', fill: 'galaxy:community.general' }]);
});

test("the google provider's files and guides are joined", async () => {
  const { history } = await openLocal(corpusPath('terraform-provider-google'));
  const diff = diffHistory(history, '1.20.0', '7.45.0');
  expect(diff.complete).toBe(true);
  expect(new Set(history.versions.map(({ file }) => file)).size).toBe(7);
  expect(
    diff.entries.filter(({ version, entry: { kind } }) => version === '3.0.0-beta.1' && kind === 'breaking'),
  ).toHaveLength(109);
  expect(diff.guides.map(({ version }) => version)).toEqual(['2.0.0', '3.0.0', '4.0.0', '5.0.0', '6.0.0', '7.0.0']);
});

test("Ansible's combined changelogs are one history with its porting guides", async () => {
  const { history } = await openLocal(corpusPath('ansible-package'));
  expect(history.guides.map(({ version }) => version)).toEqual(['2.10.0', '11.0.0', '12.0.0', '13.0.0']);
  expect(diffHistory(history, '2.10.0')).toMatchObject({ to: '14.3.1', complete: true });
  expect(diffHistory(history, '12.1.0', '13.1.0')).toMatchObject({
    versions: ['13.1.0', '13.0.0'],
    guides: [{ file: '13/porting_guide_13.rst' }],
  });
});

test('each vendored collection opens, with a gap only where it is newer than its notes', async () => {
  const settings = testSettings();
  const origins = await locate(corpusPath('collections'), settings);
  const withoutNotes = [];
  const withGaps = [];
  for (const { address } of origins) {
    const { history, versions } = await openLocal(address, settings);
    if (versions.length === 0) withoutNotes.push(history.name);
    else if (!diffHistory(history, versions.at(-1)!).complete) withGaps.push(history.name);
  }
  expect(origins).toHaveLength(92);
  expect(withoutNotes).toEqual(['awx.awx', 'cisco.ucs']);
  expect(withGaps).toEqual(['infinidat.infinibox', 'kubevirt.core', 'pcg.alpaca_operator', 'wti.remote']);
});
