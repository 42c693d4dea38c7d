import { expect, test } from 'vitest';
import { openApp, openPage } from '../support/app.ts';
import { pageProblems } from '../support/browser.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { callApi } from '../support/replies.ts';
import { startServer } from '../support/web-server.ts';

const otherSite = () => startServer(() => ({ headers: { 'content-type': 'text/html' }, body: '<title>Other</title>' }));

test('opens on the given source, whose links do not give the secret away', async () => {
  const site = await otherSite();
  const cwd = tempFolder({ 'CHANGELOG.md': `## 1.0.0\n\n- Read [the manual](${site.url}/manual).\n` });
  const { page } = await openApp({ args: ['CHANGELOG.md'], settings: testSettings({ cwd }) });
  await page.getByRole('link', { name: 'the manual' }).click();
  await expect.poll(() => site.requests[0]?.path).toBe('/manual');
  expect(site.requests[0]!.headers).not.toHaveProperty('referer');
});

test('a page of another origin can neither call nor read, even with the secret', async () => {
  const { base } = await openApp();
  const page = await openPage((await otherSite()).url, { expectedProblems: /Failed to load|CORS/ });
  const outcomes = await page.evaluate(async (api) => {
    const body = JSON.stringify({ text: '## 1.0.0\n\n- Planted.\n' });
    const [blind, read] = await Promise.allSettled([
      fetch(`${api}/add`, { method: 'POST', mode: 'no-cors', body }),
      fetch(`${api}/library`, { method: 'POST', body: '{}' }),
    ]);
    return { blind: blind.status === 'fulfilled' && blind.value.ok, read: read.status };
  }, `${base}api`);
  expect(outcomes).toEqual({ blind: false, read: 'rejected' });
  expect((await callApi(base, 'library', {})).sources).toEqual([]);
});

test('the page runs no inline script and loads no remote picture, and the harness would notice either', async () => {
  const site = await otherSite();
  const { page } = await openApp({ expectedProblems: /Content Security Policy/ });
  const problems = pageProblems(page);
  await page.evaluate((src) => {
    document.body.append(
      Object.assign(document.createElement('script'), { text: 'window.ran = true' }),
      Object.assign(new Image(), { src }),
    );
  }, site.url);
  await expect.poll(() => problems).toEqual([expect.stringContaining('script'), expect.stringContaining('image')]);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  expect(site.requests).toEqual([]);
});
