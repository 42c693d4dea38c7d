import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { button, changeList, entries, list, press, row, selectedRow, sourceLink } from './screen.ts';

test('the Interface tab flags, filters and marks changes, and leads to their entries', async () => {
  const { page } = await openApp({ args: ['--offline'], context: { viewport: { width: 1440, height: 2000 } } });
  await page.getByRole('button', { name: 'Try the samples' }).click();
  await sourceLink(page, 'lantern.edge').click();
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Diff' }).click();
  await button(page, 'Interface').click();
  expect(await row(page, 'changed from 5000 to 5').innerText()).toContain('Breaks in a minor release');

  await changeList(page, () => button(page, /^Unannounced/).click());
  expect(await entries(page)).toHaveLength(3);
  await row(page, 'no longer takes log').click();
  await press(page, 'a');
  await button(page, /^Show: 1 of 3 reviewed/).waitFor();

  await changeList(page, () => button(page, /^Unannounced/).click());
  await row(page, 'the option sticky is removed')
    .getByRole('link', { name: /^3\.0\.0/ })
    .click();
  await list(page, 'Timeline').waitFor();
  expect(await selectedRow(page).innerText()).toContain('Use affinity instead');

  await selectedRow(page).getByRole('link', { name: 'edge_route' }).click();
  await row(page, 'the option affinity is new').waitFor();
});
