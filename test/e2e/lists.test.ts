import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import type { Files } from '../support/folders.ts';
import { KETTLE, kettleSettings, withRelease } from '../support/kettle.ts';
import { button, entries, list, press, row } from './screen.ts';

const POT = 'ancestor: 1.0.0\nreleases:\n  2.0.0:\n    changes:\n      bugfixes: [A leak in the pot.]\n';

/** `go` opens a view of the first source. */
async function openSources(args: string[], files: Files) {
  const { page, settings } = await openApp({ args, settings: kettleSettings(files) });
  await list(page, 'Timeline').waitFor();
  const home = page.url();
  return { page, settings, go: (view: string) => page.goto(home + view) };
}

test('a diff with an unreadable guide is not called complete', async () => {
  const { page, go } = await openSources(['kettle'], { 'kettle/UPGRADE-2.0.md': '\0' });
  await go('/diff?from=1.0.0&to=2.0.0');
  await page.getByText('Incomplete: not all was checked').waitFor();
  expect(await list(page, 'Changes').innerText()).toMatch(/Incomplete\..*UPGRADE-2\.0\.md/s);
});

test("a subject's history shows only that subject's risk marks", async () => {
  const { page, go } = await openSources(['kettle'], {});
  await expect.poll(() => row(page, '2025-03-01').innerText()).toContain('breaking');
  await go('?subject=lid');
  await page.getByText('History of lid:').waitFor();
  expect(await row(page, '2025-03-01').innerText()).not.toMatch(/breaking/i);
  expect(await row(page, '2025-01-15').innerText()).not.toContain('removed');
});

test('source: widens a search, and missing history is said in the hits and the timeline', async () => {
  const { page } = await openSources(['kettle', 'pot'], { 'pot/changelogs/changelog.yaml': POT });
  await press(page, '/');
  await page.keyboard.type('leak source:pot');
  await expect.poll(() => entries(page)).toEqual(['A leak in the pot.']);
  expect(await button(page, /^Search in/).innerText()).toContain('Every source');
  await list(page, 'Hits').getByText('There are no notes before 2.0.0.').waitFor();
  await press(page, 'Enter');
  await list(page, 'Timeline').getByText('There are no notes before 2.0.0.').waitFor();
});

test("a comparison's counts follow its filters", async () => {
  const { page, settings, go } = await openSources(['next.md'], { 'next.md': withRelease(KETTLE, '2.2.0') });
  await go(`/compare?${new URLSearchParams({ old: path.join(settings.cwd, 'kettle'), kind: 'fixed' })}`);
  await expect.poll(() => page.getByLabel('Status').innerText()).toMatch(/New\s*1.*Repeated\s*1\b/s);
});
