import { expect, test } from 'vitest';
import { loadFiles } from '../../../engine/sources/files-at.ts';
import { tempFolder, testSettings, writeFiles } from '../../support/folders.ts';

test('a folder stops standing for a version once its changelog or a manifest names another', async () => {
  const address = tempFolder({ 'main.tf': '', 'CHANGELOG.md': '## 1.0.0\n\n- First.\n' });
  const holds = async (version: string) =>
    (await loadFiles({ type: 'folder', address }, version, { settings: testSettings() })) !== undefined;
  expect(await holds('1.0.0')).toBe(true);
  writeFiles(address, { 'CHANGELOG.md': '## 2.0.0\n\n- Second.\n\n## 1.0.0\n\n- First.\n' });
  expect([await holds('1.0.0'), await holds('2.0.0')]).toEqual([false, true]);
  writeFiles(address, { 'meta/.galaxy_install_info': 'version: 3.0.0\n' });
  expect([await holds('2.0.0'), await holds('3.0.0')]).toEqual([false, true]);
});
