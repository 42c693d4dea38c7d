import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { button, list, press, row, sourceLink } from './screen.ts';

async function seriousFindings(page: Page) {
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

test.for(['light', 'dark'] as const)('no view has a serious axe finding, in the %s theme', async (colorScheme) => {
  const { page } = await openApp({
    args: ['--offline'],
    context: { colorScheme, viewport: { width: 1440, height: 900 } },
  });
  await page.evaluate(axe.source);
  const check = async (view: string) => expect.soft(await seriousFindings(page), view).toEqual([]);
  async function checkLayer(name: string, key: string, content = 'dialog, :popover-open') {
    await press(page, key);
    await page.locator(content).first().waitFor();
    await check(name);
    await press(page, 'Escape');
  }

  const samples = page.getByRole('button', { name: 'Try the samples' });
  await samples.waitFor();
  await check('first run');
  await samples.click();

  await row(page, 'retry_budget').click();
  await check('timeline');
  await checkLayer('source lines', 'v', 'dialog mark');
  await checkLayer('adding', 'o');
  await checkLayer('shortcuts', '?');
  await checkLayer('command menu', 'ControlOrMeta+k');

  await page.getByRole('link', { name: 'Diff' }).click();
  await list(page, 'Changes').waitFor();
  await press(page, 'j', 'd', 'a');
  await button(page, /^Show: 2 of/).waitFor();
  await check('diff');
  await checkLayer('version picker', 'f');
  await checkLayer('note', 'n');

  for (const [tab, name] of [
    ['Guides', 'Guide entries'],
    ['Compare', 'Comparison'],
  ] as const) {
    await page.getByRole('link', { name: tab, exact: true }).click();
    await list(page, name).waitFor();
    await check(tab);
  }

  await page.getByRole('searchbox').fill('edge_route');
  await list(page, 'Hits').waitFor();
  await check('search');

  await sourceLink(page, 'project').click();
  await row(page, 'terraform/main.tf:14').first().focus();
  await check('impact');
});
