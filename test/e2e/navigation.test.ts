import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { button, changeList, list, openChangelog, pick, press, row, selectedRow } from './screen.ts';

/** 3,000 entries of uneven heights, so that no position can be worked out from an index. */
const LONG = Array.from({ length: 150 }, (_, index) => {
  const minor = 150 - index;
  const entries = Array.from(
    { length: 20 },
    (_, entry) => `- Change ${minor}-${entry}.${' More words here.'.repeat((entry * 7) % 23)}`,
  );
  return `## 1.${minor}.0\n\n### Fixed\n\n${entries.join('\n')}\n`;
}).join('\n');

const topOf = async (page: Page, text: string) => Math.round((await row(page, text).boundingBox())!.y);

test('renders only the rows in view, and reaches any of them by keyboard', async () => {
  const { page } = await openChangelog(LONG);
  expect(await page.locator('.entry').count()).toBeLessThan(40);
  await press(page, 'End');
  await expect.poll(() => selectedRow(page).innerText()).toContain('Change 1-19.');
  await press(page, ']', ']');
  await expect.poll(() => selectedRow(page).innerText()).toContain('1.2.0');
  await press(page, 'j');
  await expect.poll(() => page.locator(':focus').innerText()).toContain('Change 2-0.');
});

test('Back and reload return to the same scroll position and selection', async () => {
  const { page } = await openChangelog(LONG);
  await pick(page, 'Go to', '1.70.0');
  await row(page, 'Change 70-2.').click();
  const atHeading = await topOf(page, 'Change 70-4.');
  await list(page, 'Timeline').evaluate((element) => element.scrollBy(0, 137));
  await expect.poll(() => topOf(page, 'Change 70-4.')).toBe(atHeading - 137);

  await page.getByRole('link', { name: 'Diff' }).click();
  await page.waitForURL(/diff/);
  await list(page, 'Changes').waitFor();
  await page.goBack();
  await expect.poll(() => topOf(page, 'Change 70-4.')).toBe(atHeading - 137);

  await page.reload();
  await expect.poll(() => topOf(page, 'Change 70-4.')).toBe(atHeading - 137);
  expect(await selectedRow(page).innerText()).toContain('Change 70-2.');
});

test('the range, grouping, filters and query survive a reload', async () => {
  const { page } = await openChangelog(LONG);
  await page.getByRole('link', { name: 'Diff' }).click();
  await pick(page, /^From/, '1.148.0');
  await pick(page, /^Arrange/, 'version');
  await pick(page, 'Kind', 'fixed');
  await page.reload();
  for (const name of ['From: 1.148.0', 'Arrange: By version', 'Kind: Fixed', 'Show: 0 of 40 reviewed'])
    await button(page, name).waitFor();

  await page.getByRole('searchbox').fill('"change 9-3."');
  await page.reload();
  await page.getByText('1 hit', { exact: true }).waitFor();
  expect(await page.getByRole('searchbox').inputValue()).toBe('"change 9-3."');
  await page.goBack();
  await button(page, 'From: 1.148.0').waitFor();
});

test('Escape leaves a search for the view that it began in, and gives a dialog’s focus back', async () => {
  const { page } = await openChangelog(LONG);
  await press(page, 'j', 'j', 'Enter');
  await page.getByRole('dialog', { name: 'CHANGELOG.md, line 6' }).waitFor();
  await press(page, 'Escape');
  await expect.poll(() => page.locator(':focus').innerText()).toContain('Change 150-1.');

  await changeList(page, () => press(page, '/', 'j'));
  expect(await page.getByRole('searchbox').inputValue()).toBe('j');
  await press(page, 'Escape');
  await list(page, 'Timeline').waitFor();
  expect(await selectedRow(page).innerText()).toContain('Change 150-1.');
});

test('typing is one step of the history, whose URL has every letter after a pause or on leaving', async () => {
  const { page } = await openChangelog(LONG);
  const box = page.getByRole('searchbox');
  await box.pressSequentially('more');
  await page.waitForURL(/q=more&/);

  await box.pressSequentially(' words');
  await page.getByRole('link', { name: 'Relnotes' }).click();
  await page.getByRole('heading', { name: 'Your library' }).waitFor();
  await page.goBack();
  await expect.poll(() => box.inputValue()).toBe('more words');
  await page.goBack();
  await list(page, 'Timeline').waitFor();
});

test('single-character shortcuts can be switched off', async () => {
  const { page } = await openChangelog(LONG);
  await press(page, '?');
  await page.getByRole('checkbox').uncheck();
  await press(page, 'Escape', 'j', 'j', 'ArrowDown');
  expect(await selectedRow(page).innerText()).toContain('Change 150-0.');
});

test('a list that takes the place of another starts at its top, unselected, with its rows measured anew', async () => {
  const { page } = await openChangelog(LONG);
  await page.getByRole('link', { name: 'Diff' }).click();
  await changeList(page, () => pick(page, /^From/, '1.10.0'));
  await list(page, 'Changes').focus();
  await press(page, 'End');
  await expect.poll(() => selectedRow(page).innerText()).toContain('Change 11-19.');

  await changeList(page, () => pick(page, /^To/, '1.99.0'));
  await row(page, 'Change 99-0.').waitFor();
  expect(await list(page, 'Changes').evaluate(({ scrollTop }) => scrollTop)).toBe(0);
  expect(await selectedRow(page).count()).toBe(0);
  const gaps = () =>
    page.locator('.entry').evaluateAll((entries) => {
      const boxes = entries.map((entry) => entry.getBoundingClientRect());
      return [...new Set(boxes.slice(1).map(({ top }, index) => Math.abs(Math.round(top - boxes[index]!.bottom))))];
    });
  await expect.poll(gaps).toEqual([0]);

  await page.waitForURL(/to=1\.99/);
  await page.goBack();
  await expect.poll(() => selectedRow(page).innerText()).toContain('Change 11-19.');
});

test('steps that follow each other at once are each in the history', async () => {
  const { page } = await openChangelog(LONG);
  const source = new URL(page.url()).hash;
  await page.evaluate((start) => {
    for (const from of ['1.140.0', '1.141.0', '1.142.0']) {
      const link = Object.assign(document.createElement('a'), { href: `${start}/diff?from=${from}` });
      document.body.appendChild(link).click();
    }
  }, source);
  await page.waitForURL(/1\.142/);
  for (const from of ['1.141.0', '1.140.0']) {
    await page.goBack();
    await expect.poll(() => button(page, /^From/).innerText()).toBe(from);
  }
});
