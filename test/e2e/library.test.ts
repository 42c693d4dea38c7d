import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { button, entries, openChangelog, press, row, runFromMenu, sourceLink, submitPath } from './screen.ts';

const KETTLE = '## 1.1.0\n\n- Whistle when the water boils, and keep on until lifted.\n\n## 1.0.0\n\n- Boil water.\n';

async function serveNotes(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/kettle/CHANGELOG.md`;
}

test('says why a path cannot be added, keeps what was typed, and completes it', async () => {
  const folder = tempFolder({ 'kettle/CHANGELOG.md': KETTLE, 'shopping.md': 'Milk and eggs.\n' });
  const { page } = await openApp();
  await button(page, 'Add a path, URL or package').click();
  await submitPath(page, path.join(folder, 'shopping.md'));
  expect(await page.getByRole('alert').innerText()).toMatch(/shopping\.md.*no versions/);

  await page.getByRole('combobox').fill(path.join(folder, 'ket'));
  await page.getByRole('option', { name: 'kettle' }).waitFor();
  await press(page, 'Tab');
  expect(await page.getByRole('combobox').inputValue()).toBe(path.join(folder, 'kettle', path.sep));
  await press(page, 'Enter');
  await row(page, 'Boil water.').waitFor();
});

test('adds pasted text, and a dropped file that PowerShell saved', async () => {
  const { page } = await openApp();
  await page.getByRole('button', { name: 'Paste a changelog' }).click();
  await page.getByLabel('Text of the changelog').fill(KETTLE);
  await page.getByLabel('Name').fill('kettle');
  await press(page, 'Enter');
  await sourceLink(page, 'kettle').waitFor();

  const bytes = [...Buffer.from('\uFEFF## 3.0.0\r\n\r\n- Griller du pain grillé.\r\n', 'utf16le')];
  const dataTransfer = await page.evaluateHandle((content) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(content)], 'toaster.md'));
    return data;
  }, bytes);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect.poll(() => entries(page)).toEqual(['Griller du pain grillé.']);
});

test('finds the collections that are installed', async () => {
  const folder = tempFolder({
    'ansible_collections/kitchen/kettle/galaxy.yml': 'namespace: kitchen\nname: kettle\nversion: 1.1.0\n',
    'ansible_collections/kitchen/kettle/CHANGELOG.md': KETTLE,
  });
  const { page } = await openApp({
    settings: testSettings({ env: { ANSIBLE_COLLECTIONS_PATH: folder, ANSIBLE_COLLECTIONS_SCAN_SYS_PATH: 'false' } }),
  });
  await page.getByRole('button', { name: 'Find installed packages' }).click();
  await page.getByRole('checkbox', { name: 'kitchen.kettle' }).waitFor();
  await page.getByRole('button', { name: /^Add \d/ }).click();
  await expect.poll(() => sourceLink(page, 'kitchen.kettle').innerText()).toContain('1.1.0');
});

test('a refresh flags new versions, and one that fails keeps the copy and says why', async () => {
  let notes: string | undefined = KETTLE;
  const url = await serveNotes((_request, response) => response.writeHead(notes ? 200 : 404).end(notes));
  const { page } = await openApp({ args: [url] });
  await row(page, 'Boil water.').waitFor();

  notes = `## 1.2.0\n\n- Keep warm.\n\n${KETTLE}`;
  await button(page, 'Refresh').click();
  await page.getByText('1 new version since you last looked: 1.2.0').waitFor();
  await row(page, '1.2.0').getByText('New', { exact: true }).waitFor();

  notes = undefined;
  await button(page, 'Refresh').click();
  await page.getByText(/This copy was read/).waitFor();
  await sourceLink(page, 'Could not be refreshed').waitFor();
  expect(await entries(page)).toContain('Keep warm.');
});

test('refreshing many quick sources shows how far it is, and can be cancelled', async () => {
  const count = 60;
  let asked = 0;
  let delay = 0;
  const url = await serveNotes((_request, response) => {
    asked++;
    setTimeout(() => response.end(KETTLE), delay);
  });
  const { page } = await openApp({
    args: Array.from({ length: count }, (_, at) => url.replace('kettle', `kettle${at}`)),
  });
  await row(page, 'Boil water.').waitFor();

  [asked, delay] = [0, 200];
  await press(page, 'Shift+R');
  await page.locator(`.activity progress[max="${count}"]`).waitFor();
  await button(page, 'Cancel').click();
  await page.locator('.activity').waitFor({ state: 'detached' });
  await page.waitForTimeout(2 * delay);
  const whenCancelled = asked;
  await page.waitForTimeout(3 * delay);
  expect(asked).toBe(whenCancelled);
  expect(asked).toBeLessThan(count);
});

test('a slow download shows progress, and cancelling it adds nothing', async () => {
  let dropped = false;
  const url = await serveNotes((_request, response) => response.on('close', () => (dropped = true)));
  const { page } = await openApp();
  await button(page, 'Add a path, URL or package').click();
  await submitPath(page, url);
  await page.getByRole('dialog').getByRole('progressbar').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => dropped).toBe(true);
  await page.getByText('Cancelled. Nothing was added.').waitFor();
  await page.getByRole('button', { name: 'Try the samples' }).waitFor();
});

test('a gap is shown until older notes are joined', async () => {
  const folder = tempFolder({
    'new/galaxy.yml': 'namespace: kitchen\nname: kettle\nversion: 2.0.0\n',
    'new/changelogs/changelog.yaml':
      'ancestor: 1.1.0\nreleases:\n  2.0.0:\n    changes:\n      breaking_changes: [No whistle.]\n',
    'old/CHANGELOG.md': KETTLE,
  });
  const { page } = await openApp({ args: [path.join(folder, 'new'), '--offline'] });
  await row(page, 'No whistle.').waitFor();
  await page.goto(`${page.url()}/diff?from=1.0.0`);
  await page.getByText('Incomplete: 1 gap').waitFor();

  await button(page, 'Fetch the missing notes').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/offline/i);
  await button(page, 'From elsewhere…').click();
  await submitPath(page, path.join(folder, 'old'));
  await page.getByText('Complete: 2 releases').waitFor();
  await row(page, 'Whistle when').waitFor();
});

test('a mark is flagged when its entry is reworded, and outlives its source', async () => {
  const { page, file } = await openChangelog(KETTLE);
  await page.getByRole('link', { name: 'Diff' }).click();
  await row(page, 'Whistle').getByRole('button', { name: 'Mark as done' }).click();
  await button(page, 'Show: 1 of 1 reviewed').waitFor();

  writeFileSync(file, KETTLE.replace('keep on until lifted', 'keep on until it is lifted'));
  await page.getByText('Reworded since it was marked').waitFor();
  await button(page, 'Show: 0 of 1 reviewed').waitFor();

  await runFromMenu(page, 'remove');
  await button(page, 'Remove').click();
  await page.getByText('Kept 1 review mark.').waitFor();
  expect(await sourceLink(page, 'kettle').count()).toBe(0);
});

test('says so when the engine has stopped', async () => {
  const { page, server } = await openChangelog(KETTLE, { expectedProblems: /Failed to load resource/ });
  await page.getByRole('link', { name: 'Diff' }).waitFor();
  await server.stop();
  await page.getByRole('link', { name: 'Diff' }).click();
  expect(await page.getByRole('alert').innerText()).toMatch(/Relnotes does not answer.*Try again/s);
});

test('says above every view, in the sidebar and in a search that a source is only partly read', async () => {
  const folder = tempFolder({ 'kettle/CHANGELOG.md': KETTLE, 'kettle/CHANGELOG_v2.md': '\0' });
  const { page } = await openApp({ args: [path.join(folder, 'kettle')] });
  const notice = page.locator('.notice').filter({ hasText: /partly read.*CHANGELOG_v2\.md/i });
  expect(await notice.innerText()).toContain('is a binary file');
  await sourceLink(page, 'kettle').getByRole('img', { name: 'Partly read' }).waitFor();

  await press(page, '/');
  await page.keyboard.type('zebra');
  await page.getByText('Nothing found').waitFor();
  await notice.waitFor();

  await page.waitForURL(/search/);
  await page.goBack();
  writeFileSync(path.join(folder, 'kettle/CHANGELOG_v2.md'), '## 2.0.0\n\n- Pour by itself.\n');
  await row(page, 'Pour by itself.').waitFor();
  await notice.waitFor({ state: 'hidden' });
});

test('a URL that has gone stale leads somewhere', async () => {
  const { page, base } = await openChangelog(KETTLE);
  await page.goto(`${page.url()}/diff?from=9.9`);
  expect(await page.getByRole('alert').innerText()).toMatch(/has no version 9\.9\. The nearest is 1\.1\.0\.\s*$/);
  expect(await page.locator('.picker[data-invalid]').allInnerTexts()).toEqual(['9.9']);

  await page.goto(`${base}#/source/0000000000000000`);
  await button(page, 'Go to the library').click();
  await page.getByRole('heading', { name: 'Your library' }).waitFor();
});
