/** The only test that runs real Electron. RELNOTES_REQUIRE_ELECTRON makes it fail where it would be skipped. */

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { hasBinary, hasDisplay } from '../../cli/desktop/electron.ts';
import { pageProblems } from '../support/browser.ts';
import { built } from '../support/built.ts';
import { tempFolder } from '../support/folders.ts';

function obstacle() {
  if (!hasBinary(process.env)) return "Electron's binary is not installed (`npx --no install-electron` fetches it)";
  return hasDisplay(process.env) ? undefined : 'there is no display';
}

const reason = process.env.RELNOTES_REQUIRE_ELECTRON ? undefined : obstacle();

test('real Electron opens a source in a sandboxed window, copies and saves', async ({ skip }) => {
  if (reason) {
    console.warn(`The real Electron launch is skipped: ${reason}.`);
    skip(reason);
  }
  const cwd = tempFolder({ 'kettle/CHANGELOG.md': '## 1.1.0\n\n- Add a lid.\n\n## 1.0.0\n\n- Boil water.\n' });
  const { ELECTRON_RUN_AS_NODE: _unset, ...env } = process.env;
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [await built('node', 'renderer'), '--offline', 'kettle'],
    cwd,
    env: { ...env, RELNOTES_HOME: path.join(cwd, 'data') },
    // Chromium's sandbox refuses root.
    chromiumSandbox: process.getuid?.() !== 0,
    timeout: 90_000,
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  const problems = pageProblems(page);

  await page.getByText('Add a lid.').waitFor();
  expect(page.url()).toMatch(/^app:\/\/relnotes\/#\/source\//);
  expect(await page.evaluate(() => ['desktop', 'require', 'process'].filter((name) => name in window))).toEqual([
    'desktop',
  ]);

  await page.getByText('Add a lid.').click();
  await page.evaluate(() => navigator.clipboard.writeText('Copied'));
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('Copied');

  // A path, in place of the save dialog.
  const saved = path.join(cwd, 'saved.md');
  await app.evaluate(({ session }, file) => {
    session.defaultSession.once('will-download', (_event, item) => item.setSavePath(file));
  }, saved);
  await page.evaluate(() => {
    const href = URL.createObjectURL(new Blob(['Saved']));
    Object.assign(document.createElement('a'), { href, download: 'report.md' }).click();
  });
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toBe('Saved');
  expect(problems).toEqual([]);
});
