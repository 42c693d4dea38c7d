import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import {
  button,
  copyOfSamples,
  entries,
  headings,
  list,
  openChangelog,
  pick,
  press,
  row,
  selectedRow,
  submitPath,
} from './screen.ts';

async function openCollection() {
  const app = await openApp({ args: [copyOfSamples().collection] });
  await row(app.page, 'retry_budget').waitFor();
  return app;
}

test('opens a source, reads its timeline, searches it and diffs two versions', async () => {
  const { page } = await openApp();
  await page.getByRole('button', { name: 'Open release notes' }).click();
  await submitPath(page, copyOfSamples().collection);

  const release = row(page, '2026-06-02');
  await expect.poll(() => release.innerText()).toMatch(/3\.1\.0.*1 breaking.*Breaking in a minor or patch release/s);

  await press(page, '/');
  await page.keyboard.type('expect_statsu');
  await page.getByText('Nothing has “expect_statsu”').waitFor();
  expect(await page.locator('mark').allInnerTexts()).toEqual(['expect_status']);
  await press(page, 'Enter');
  await list(page, 'Timeline').waitFor();
  await expect.poll(() => selectedRow(page).innerText()).toContain('health_check.expect_status');

  await press(page, 'c');
  await page.getByText('Complete: 9 releases').waitFor();
  await pick(page, /^From/, '2.4.1');
  await pick(page, /^To/, '3.0.0');
  await expect.poll(() => headings(page)).toEqual(['Breaking', 'Removed', 'Major', 'Fixed', 'Note']);
  await page.getByText('ansible-core 2.17 since 3.0.0').waitFor();

  await button(page, 'Copy as Markdown').click();
  await page.getByText('Copied as Markdown.').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/## Breaking.*force_https/s);

  await button(page, 'Swap the versions').click();
  await page.getByText('This is a downgrade.').waitFor();
});

test('compares a range of the chart, by dragging or by keyboard', async () => {
  const { page } = await openCollection();
  const chart = page.getByRole('slider');
  const { x, y, width } = (await chart.boundingBox())!;
  await page.mouse.move(x + width - 1, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 1, y + 20, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => page.url()).toContain('diff?from=1.0.0&to=3.2.0');

  await page.mouse.move(0, 0);
  await page.goBack();
  await list(page, 'Timeline').waitFor();
  await chart.focus();
  await press(page, 'End', 'ArrowLeft', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'Enter');
  await expect.poll(() => page.url()).toContain('diff?from=3.0.0&to=3.1.1');
});

test('shows the history of a subject, filters it by kind, and shows the lines of an entry', async () => {
  const { page } = await openCollection();
  await row(page, 'P-384').getByRole('link', { name: 'edge_certificate' }).click();
  await page.getByText('History of edge_certificate: 6 entries in 6 versions.').waitFor();

  await pick(page, 'Kind', 'security');
  await press(page, 'Escape');
  await expect.poll(() => entries(page)).toEqual([expect.stringContaining('private key')]);

  await press(page, 'j', 'v');
  expect(await page.getByRole('dialog').locator('mark').innerText()).toMatch(/^- edge_certificate - the private key/);
});

test('tells a guessed kind from a declared one, and offers a way out of an empty filter', async () => {
  const { page } = await openChangelog(
    '## 1.1.0\n\n### Changed\n\n- The `whistle` option is deprecated.\n- Boil faster.\n',
  );
  await row(page, 'whistle').getByText('Deprecated?').waitFor();
  await press(page, '!');
  await expect.poll(() => entries(page)).toEqual(['The whistle option is deprecated.']);

  await pick(page, 'Kind', 'guessed');
  await press(page, 'Escape');
  await page.getByText('No entries match the filters').waitFor();
  await list(page, 'Timeline').getByRole('button', { name: 'Clear the filters' }).click();
  await row(page, 'Boil faster.').waitFor();
});

test('names the nearest version when one is unknown, and keeps the pickers', async () => {
  const { page } = await openCollection();
  await page.getByRole('link', { name: 'Diff' }).click();
  await pick(page, /^From/, '2.3.7');
  expect(await page.getByRole('alert').innerText()).toMatch(/2\.3\.7.*2\.3\.0/s);
  await pick(page, /^From/, '3.1.1');
  await page.getByText('Complete: 1 release').waitFor();
});
