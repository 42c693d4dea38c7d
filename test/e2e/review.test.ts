import { renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { changelog, reviewer } from '../support/reviewer.ts';
import { button, copyOfSamples, list, press, row, selectedRow, sourceLink } from './screen.ts';

const ENTRIES = [
  'Retries use backoff.',
  'Uploads resume.',
  'Prices show in euros.',
  'Logs rotate daily.',
  'Caches expire.',
];
const DIFF = { view: 'diff', source: 'sdk', from: '1.0.0' } as const;

const notesWith = (entries: string[]) => changelog({ '1.1.0': entries, '1.0.0': ['First.'] });

/** The app on a diff of `sdk`, with its first entry selected. `review` is another window on the same data. */
async function openDiff(entries = ENTRIES, expectedProblems?: RegExp) {
  const review = reviewer({ 'sdk/CHANGELOG.md': notesWith(entries), 'mug/CHANGELOG.md': notesWith(['A handle.']) });
  await review.call('add', { addresses: ['mug'] });
  const app = await openApp({ settings: review.settings, args: ['--offline', 'sdk'], expectedProblems });
  await app.page.getByRole('link', { name: 'Diff', exact: true }).click();
  await button(app.page, /^Show: 0 of/).waitFor();
  await press(app.page, 'j');
  const stored = async () => (await review.rows(DIFF)).map(({ mark }) => mark && [mark.status, mark.note]);
  return { ...app, review, stored };
}

async function writeNote(page: Page, note: string) {
  await press(page, 'n');
  await page.getByRole('textbox', { name: 'Note' }).fill(note);
  await press(page, 'Enter');
}

test('a note goes on the entry that was just marked, until the selection is moved', async () => {
  const { page, stored } = await openDiff();
  await press(page, 'a');
  await writeNote(page, 'On the first');
  await press(page, 'd', 'j');
  await writeNote(page, 'On the fourth');
  await expect
    .poll(stored)
    .toEqual([['action', 'On the first'], ['done', ''], undefined, [null, 'On the fourth'], undefined]);
});

test('one retry saves every change that failed', async () => {
  const { page, stored, settings } = await openDiff();
  const blocker = path.join(settings.home, 'reviews');
  writeFileSync(blocker, '');
  await press(page, 'd', 'a', 'x', 'd');
  await page.getByText('4 marks were not saved.').waitFor();
  rmSync(blocker);
  await button(page, 'Try again').click();
  await expect.poll(stored).toEqual([['done', ''], ['action', ''], ['irrelevant', ''], ['done', ''], undefined]);
});

test('undo changes only the list on screen', async () => {
  const { page, stored } = await openDiff();
  await writeNote(page, 'Keep me');
  await sourceLink(page, 'mug').click();
  await row(page, 'A handle.').waitFor();
  await page.getByRole('link', { name: 'Diff', exact: true }).click();
  await button(page, 'Show: 0 of 1 reviewed').waitFor();
  await press(page, 'u');
  await page.getByText('There is no mark to undo in this list.').waitFor();
  expect((await stored())[0]).toEqual([null, 'Keep me']);

  await page.goBack();
  await page.goBack();
  await row(page, 'Keep me').waitFor();
  await press(page, 'u');
  await expect.poll(async () => (await stored())[0]).toBeUndefined();
});

test('a note leaves the status that another window set meanwhile', async () => {
  const { page, stored, review } = await openDiff();
  await press(page, 'a', 'n');
  await button(page, 'Show: 1 of 5 reviewed').waitFor();
  await review.mark(DIFF, 'Retries', { status: 'done' });
  await page.getByRole('textbox', { name: 'Note' }).fill('Both hold');
  await press(page, 'Enter');
  await expect.poll(async () => (await stored())[0]).toEqual(['done', 'Both hold']);
});

test('an edited entry is flagged, and the marks of removed ones can be moved and dropped', async () => {
  const { page, review, stored } = await openDiff();
  for (const words of ['Retries', 'Uploads', 'Prices']) await review.mark(DIFF, words, { status: 'done', note: words });
  review.write({
    'sdk/CHANGELOG.md': notesWith([`${ENTRIES[0]} Set the limit with max_tries.`, 'Logs rotate daily.']),
  });
  await row(page, 'Reworded since it was marked').waitFor();
  await page.getByText('2 orphaned marks.').waitFor();

  await button(page, 'Move or drop…').click();
  const orphan = (text: string) => page.getByRole('dialog').getByRole('listitem').filter({ hasText: text });
  await orphan('Uploads').getByRole('button', { name: 'Move to' }).click();
  await page.getByRole('option', { name: 'Logs rotate' }).click();
  await orphan('Prices').getByRole('button', { name: 'Drop' }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByText('orphaned mark').waitFor({ state: 'detached' });
  expect(await stored()).toEqual([
    ['done', 'Retries'],
    ['done', 'Uploads'],
  ]);
});

test('PageDown works after a click in the sidebar, and j goes on from the new page', async () => {
  const { page } = await openDiff(Array.from({ length: 200 }, (_, index) => `Change number ${index}.`));
  await sourceLink(page, 'sdk').click();
  const timeline = list(page, 'Timeline');
  await timeline.getByRole('listitem').first().waitFor();
  await sourceLink(page, 'sdk').focus();
  const scrolled = () => timeline.evaluate((box) => box.scrollTop);
  await press(page, 'PageDown');
  expect(await scrolled()).toBeGreaterThan(200);

  await press(page, 'Home', 'PageDown');
  const top = await scrolled();
  await press(page, 'j');
  await expect.poll(async () => Number(await selectedRow(page).getAttribute('data-index'))).toBeGreaterThan(8);
  expect(await scrolled()).toBeGreaterThanOrEqual(top - 5);
});

test("preferences and a guide's project filter outlast a restart on another port", async () => {
  const guide = 'Porting Guide for v13.0.0\n=========================\n\nBreaking Changes\n----------------\n\n';
  const part = (name: string) => `${name}\n${'^'.repeat(name.length)}\n\n- A change of ${name}.\n\n`;
  const { settings, call } = reviewer({
    'porting_guide_13.rst': guide + part('acme.pond') + part('acme.urn'),
    'site/play.yml': '- hosts: all\n  tasks:\n    - acme.pond.pump:\n',
  });
  await call('impact', { project: 'site' });
  const open = async () => {
    const app = await openApp({ settings, args: ['--offline', 'porting_guide_13.rst'] });
    await app.page.locator('a[href*="/guide"]').first().click();
    await row(app.page, 'A change of acme.pond').waitFor();
    return app;
  };
  const first = await open();
  await button(first.page, 'Project').click();
  await first.page.getByRole('option', { name: 'site' }).click();
  await press(first.page, 'Control+b');
  await expect.poll(async () => Object.keys(await call('preferences', {}))).toHaveLength(2);
  await first.close();

  const { page } = await open();
  await button(page, 'Project: Used by site').waitFor();
  expect(await page.getByRole('navigation', { name: 'Library' }).isVisible()).toBe(false);
  await button(page, 'Clear the filters').click();
  await expect.poll(() => call('preferences', {})).toEqual({ sidebar: false });
});

test('a moved project is offered its marks, and a new use of a done finding counts as left', async () => {
  const { collection, project } = copyOfSamples();
  const { call, impact, settings } = reviewer();
  await call('add', { addresses: [collection] });
  const { all } = await impact({ project });
  for (const { target } of all) await call('mark', { target, status: 'done' });
  const moved = `${project}-moved`;
  renameSync(project, moved);

  const { page, base } = await openApp({ settings, args: ['--offline'] });
  await page.goto(`${base}#/impact?${new URLSearchParams({ project: moved })}`);
  await button(page, 'Copy the marks').click();
  await button(page, `Show: ${all.length} of ${all.length} reviewed`).waitFor();

  writeFileSync(path.join(moved, 'more.yml'), '- hosts: all\n  tasks:\n    - lantern.edge.edge_facts:\n');
  await row(page, 'A new use since it was marked').waitFor();
  expect(await page.getByRole('progressbar', { name: 'Reviewed' }).getAttribute('aria-valuenow')).toBe(
    String(all.length - 1),
  );
});
