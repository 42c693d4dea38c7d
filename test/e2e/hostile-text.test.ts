import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { button, list, openChangelog, press, row } from './screen.ts';

const HOSTILE = `# <img src=x onerror="window.attacked = 1">

## 2.0.0

### <script>window.attacked = 1</script>

- First <script>window.attacked = 1</script> <iframe src="https://example.invalid"></iframe>
- Second [run](javascript:window.attacked=1), [read](file:///etc/passwd) and ![pixel](https://example.invalid/pixel.png)
- Third \`<b onclick="window.attacked = 1">bold</b>\` and [the manual](https://example.invalid/manual)

## 1.0.0

- Boil water.
`;

async function expectOnlyText(page: Page) {
  const view = page.locator('main, dialog');
  expect(await view.locator('script, iframe, img, b, [onclick], [onerror]').count()).toBe(0);
  const addresses = await view.locator('a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  expect(addresses.filter((address) => !/^(#\/|https:\/\/example\.invalid\/)/.test(address ?? ''))).toEqual([]);
  expect(await page.evaluate('window.attacked')).toBeUndefined();
}

test('a hostile changelog stays text in the timeline, its source lines, a diff and a search', async () => {
  const { page, base } = await openChangelog(HOSTILE);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.reload();
  expect(await row(page, 'Third').innerText()).toContain('<b onclick="window.attacked = 1">bold</b>');
  expect(await page.getByRole('link', { name: 'the manual' }).getAttribute('rel')).toBe('noreferrer');
  await expectOnlyText(page);

  await press(page, 'j', 'v');
  await page.getByRole('dialog').getByText('- First <script>window.attacked = 1</script>').waitFor();
  await expectOnlyText(page);
  await button(page, 'Close').click();

  await page.getByRole('link', { name: 'Diff' }).click();
  await list(page, 'Changes').waitFor();
  await expectOnlyText(page);

  await page.getByRole('searchbox').fill('onclick');
  await list(page, 'Hits').locator('mark').first().waitFor();
  await expectOnlyText(page);
  expect(requests.filter((url) => !url.startsWith(base))).toEqual([]);
});
