import path from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { tempFolder } from '../support/folders.ts';
import { button, list, openChangelog, pick, press, selectedRow } from './screen.ts';

const day = (days: number) => new Date(Date.UTC(2018, 0, 1 + days)).toISOString().slice(0, 10);
const release = (version: string, days: number, notes = `### Fixed\n\n- Repair ${version}.`) =>
  `## ${version} (${day(days)})\n\n${notes}\n`;

/** 400 weekly releases in 8 majors. Each major comes out on the day of the last minor before it, and of its own first. */
const CROWDED = Array.from({ length: 400 }, (_, index) => {
  const [major, minor] = [1 + Math.floor(index / 50), index % 50];
  return release(`${major}.${minor}.0`, 7 * (index + (minor === 1 ? -1 : minor === 49 ? 1 : 0)));
})
  .toReversed()
  .join('\n');

const chart = (page: Page) => page.getByRole('slider');
const caption = (page: Page) => chart(page).getAttribute('aria-valuetext');
const labels = async (page: Page) => (await page.locator('.chart-milestone').allTextContents()).sort();

async function middleOf(page: Page, version: string) {
  const { x, y, width } = (await chart(page).getByText(version, { exact: true }).boundingBox())!;
  return [x + width / 2, y + 40] as const;
}

test('labels the majors of a crowded chart, and snaps to them', async () => {
  const { page } = await openChangelog(CROWDED);
  await expect.poll(() => labels(page)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((major) => `${major}.0.0`));
  const [[six, y], [seven]] = [await middleOf(page, '6.0.0'), await middleOf(page, '7.0.0')];
  await page.mouse.move(six + 3, y);
  await page.mouse.down();
  await page.mouse.move(seven - 3, y, { steps: 3 });
  await page.mouse.up();
  await page.waitForURL(/diff\?from=6\.0\.0&to=7\.0\.0/);
});

test('zooms to a stretch with the mouse and with keys', async () => {
  const { page } = await openChangelog(CROWDED);
  const [[six, y], [seven]] = [await middleOf(page, '6.0.0'), await middleOf(page, '7.0.0')];
  await page.keyboard.down('Shift');
  await page.mouse.move(six, y);
  await page.mouse.down();
  await page.mouse.move(seven, y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await expect.poll(() => labels(page)).toEqual(['6.0.0', '7.0.0']);
  await button(page, 'Show all releases').click();

  await page.mouse.move(six, y);
  await page.mouse.wheel(0, -800);
  await expect.poll(() => labels(page)).not.toContain('7.0.0');
  const minor = (await labels(page)).at(-1)!;
  expect(minor).toMatch(/^6\.[1-9]/);
  await page.mouse.click(...(await middleOf(page, minor)));
  await expect.poll(() => selectedRow(page).innerText()).toContain(minor);

  await page.mouse.move(0, 0);
  await chart(page).focus();
  await press(page, 'Escape', 'Home', 'PageUp', 'Shift+PageUp', '+');
  await expect.poll(() => labels(page)).toEqual(['2.0.0', '3.0.0']);
  await press(page, 'End');
  expect(await caption(page)).toContain('8.49.0');
  expect(await labels(page)).toContain('8.0.0');
  await press(page, 'Escape');
  await expect.poll(() => labels(page)).toHaveLength(8);
});

test('the band of a range covers a major that is older than its start', async () => {
  const releases = [release('3.0.0', 400), release('2.0.0', 100), release('1.0.1', 200), release('1.0.0', 0)];
  const { page } = await openChangelog(releases.join('\n'));
  await page.getByRole('link', { name: 'Diff' }).click();
  await page.setViewportSize({ width: 1280, height: 900 });
  await pick(page, /^From/, '1.0.1');
  await list(page, 'Changes').getByText('Repair 2.0.0.').waitFor();
  const [major] = await middleOf(page, '2.0.0');
  expect(Math.abs((await page.locator('.chart-span').boundingBox())!.x - major)).toBeLessThan(2);
});

test('a subject is found by its exact name, and its history has only its own risk marks', async () => {
  const { page } = await openChangelog(
    [
      release(
        '2.0.0',
        20,
        '### Removed\n\n- resource/acme_disk_image: Remove `zone`.\n\n### Fixed\n\n- resource/acme_disk: Retry.',
      ),
      release('1.1.0', 10, '### Fixed\n\n- resource/acme_disk_image: Wait.\n- resource/acme_disk_image: Retry.'),
      release('1.0.0', 0, '### Deprecated\n\n- resource/acme_disk: Deprecate `size`.'),
    ].join('\n'),
  );
  const breakingMarks = () => chart(page).locator('.chart-breaking .chart-cap').last().getAttribute('d');
  await expect.poll(breakingMarks).not.toBe('');
  await pick(page, 'Subject', 'acme_disk');
  await page.getByText('History of acme_disk: 2 entries in 2 versions.').waitFor();
  expect(await breakingMarks()).toBe('');
  await chart(page).focus();
  expect(await caption(page)).toBe(`2.0.0 · ${day(20)} · 1 entry`);
  expect(await page.getByRole('navigation', { name: 'Outline' }).getByLabel('Removed').count()).toBe(0);
  expect(await page.getByRole('navigation', { name: 'Outline' }).getByLabel('Deprecated').count()).toBe(1);
});

test('an exact match comes first in the version pickers and the sidebar', async () => {
  const versions = ['8.6.11', '8.6.1', '6.19.0', '6.1.2', '6.1.0', '5.0.11'];
  const text = versions.map((version, index) => release(version, 10 - index)).join('\n');
  const folder = tempFolder({ 'a-kettle/CHANGELOG.md': text, 'kettle/CHANGELOG.md': text });
  const { page } = await openApp({ args: ['a-kettle', 'kettle'].map((name) => path.join(folder, name)) });
  await list(page, 'Timeline').waitFor();
  await pick(page, 'Go to', '6.1');
  await expect.poll(() => selectedRow(page).innerText()).toContain('6.1.0');
  await page.getByRole('link', { name: 'Diff' }).click();
  await pick(page, /^From/, '6.1');
  await pick(page, /^To/, '8.6.1');
  await page.waitForURL(/from=6\.1\.0&to=8\.6\.1$/);
  await pick(page, /^From:/, '5.0.1');
  await page.waitForURL(/from=5\.0\.1&/);
  await press(page, 's');
  await page.keyboard.type('kettle');
  await press(page, 'Enter');
  await page.getByRole('heading', { level: 1, name: 'kettle', exact: true }).waitFor();
});
