import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { startServer } from '../support/web-server.ts';
import { button, entries, list, openChangelog, press, row, sourceLink, submitPath } from './screen.ts';

const notesOf = (...versions: string[]) => versions.map((each) => `## ${each}\n\n- Change ${each}.\n\n`).join('');
const KETTLE = notesOf('2.0.0', '1.1.0', '1.0.0');

test('samples that finish being added leave the user in the view that they have opened meanwhile', async () => {
  const { page } = await openApp();
  await page.route('**/api/addSamples', async (route) => {
    const response = await route.fetch();
    await list(page, 'Changes').waitFor();
    await route.fulfill({ response });
  });
  await page.getByRole('button', { name: 'Try the samples' }).click();
  await sourceLink(page, 'lantern.edge').click();
  await page.getByRole('link', { name: 'Diff' }).click();
  await button(page, 'Check the project').waitFor();
  expect(page.url()).toContain('/diff');
});

test('a source is renamed, and a text that is pasted again keeps its name', async () => {
  const { page } = await openApp();
  async function paste() {
    await press(page, 'o');
    await button(page, 'Pasted text').click();
    await page.getByLabel('Text of the changelog').fill(KETTLE);
    await button(page, 'Add').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
  await page.getByRole('button', { name: 'Try the samples' }).waitFor();
  await paste();
  await sourceLink(page, '2.0.0: Change 2.0.0.').waitFor();
  await button(page, 'Rename the source').click();
  await page.getByLabel('Name', { exact: true }).fill('Office kettle');
  await press(page, 'Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await paste();
  expect(await page.locator('.sidebar-sources a .spacer').allInnerTexts()).toEqual(['Office kettle']);
});

test('the sidebar opens an exact match, even from a source that matches too', async () => {
  const folder = tempFolder({ 'pot/CHANGELOG.md': KETTLE, 'a-pot/CHANGELOG.md': notesOf('7.0.0') });
  const { page } = await openApp({ args: [path.join(folder, 'a-pot'), path.join(folder, 'pot')] });
  await sourceLink(page, 'a-pot').click();
  await row(page, 'Change 7.0.0.').waitFor();
  await page.getByLabel('Filter the sources').fill('pot');
  await press(page, 'Enter');
  await expect.poll(() => entries(page)).toContain('Change 2.0.0.');
});

test('new versions outlast a reload, and a backport and Unreleased each open their own changes', async () => {
  const { page, file } = await openChangelog(KETTLE);
  writeFileSync(file, notesOf('Unreleased', '2.0.0', '1.1.1', '1.1.0', '1.0.0'));
  await page.getByText('2 new versions since you last looked').waitFor();
  await page.reload();
  await row(page, '1.1.1').getByText('New', { exact: true }).waitFor();

  await button(page, 'See 1.1.1').click();
  await expect.poll(() => entries(page)).toEqual(['Change 1.1.1.']);
  await page.goBack();
  await button(page, 'See Unreleased').click();
  await expect.poll(() => entries(page)).toEqual(['Change Unreleased.']);

  await page.getByRole('link', { name: 'Relnotes' }).click();
  await sourceLink(page, '2 new').waitFor({ state: 'detached' });
});

test('a good refresh clears the last error, and says what the source has lost', async () => {
  let body: string | undefined = KETTLE;
  const server = await startServer(() => (body ? { body } : undefined));
  const { page } = await openApp({ args: [`${server.url}/kettle/CHANGELOG.md`] });
  await row(page, 'Change 1.0.0.').waitFor();
  body = undefined;
  await button(page, 'Refresh').click();
  await page.getByText('Could not refresh kettle.').waitFor();

  body = notesOf('2.0.0');
  await button(page, 'Try again').click();
  await page.getByText('are kept from the earlier copy').waitFor();
  expect(await page.getByText(/Could not refresh|This copy was read/).count()).toBe(0);
  expect(await entries(page)).toContain('Change 1.0.0.');

  await button(page, 'Added notes').click();
  await button(page, 'Drop').click();
  await expect.poll(() => entries(page)).toEqual(['Change 2.0.0.']);

  body = notesOf('1.9.0');
  await button(page, 'Refresh').click();
  await page.getByText('1 version no longer in these notes: 2.0.0').waitFor();
});

test('the add dialog keeps each tab, completes past fifty names, and follows an added folder', async () => {
  const folder = tempFolder(Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`empty${at}/a.txt`, ''])));
  writeFiles(folder, { 'zinc/CHANGELOG.md': KETTLE });
  const { page } = await openApp();
  await button(page, 'Add a path, URL or package').click();
  await page.getByRole('combobox').fill(folder + path.sep);
  await button(page, 'Pasted text').click();
  await page.getByLabel('Text of the changelog').fill('Half a text');
  await button(page, 'Path or address').click();
  expect(await page.getByRole('combobox').inputValue()).toBe(folder + path.sep);
  await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.getByRole('option', { name: 'zinc' }).waitFor();
  await button(page, 'Pasted text').click();
  expect(await page.getByLabel('Text of the changelog').inputValue()).toBe('Half a text');

  await button(page, 'Path or address').click();
  await submitPath(page, folder);
  await sourceLink(page, 'zinc').waitFor();
  writeFiles(folder, { 'tin/CHANGELOG.md': KETTLE });
  await sourceLink(page, 'tin').waitFor();
});

test('a file that drops its oldest versions says so, until that is seen', async () => {
  const { page, file } = await openChangelog(KETTLE);
  writeFileSync(file, notesOf('2.0.0'));
  const notice = page.getByText('These notes have dropped their oldest versions.');
  await notice.waitFor();
  expect(await entries(page)).toContain('Change 1.0.0.');
  await button(page, 'Mark as seen').click();
  await notice.waitFor({ state: 'detached' });
});

test('the sidebar shows what tells two long names apart', async () => {
  const name = 'a-very-long-name-for-a-software-development-kit';
  const folder = tempFolder({ [`billing/${name}/CHANGELOG.md`]: KETTLE, [`search/${name}/CHANGELOG.md`]: KETTLE });
  const { page } = await openApp({ args: ['billing', 'search'].map((each) => path.join(folder, each, name)) });
  const link = sourceLink(page, '(billing)');
  const [qualifier, version] = [link.getByText('(billing)'), link.getByText('2.0.0')];
  expect(await qualifier.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  const box = (await qualifier.boundingBox())!;
  expect(box.x + box.width).toBeLessThan((await version.boundingBox())!.x);
});

test("a moved source's marks are offered", async () => {
  const folder = tempFolder({ 'old/CHANGELOG.md': KETTLE });
  const { page } = await openApp({ args: [path.join(folder, 'old')] });
  await page.getByRole('link', { name: 'Diff' }).click();
  await row(page, 'Change 2.0.0.').getByLabel('Mark as done').click();
  await page.getByText('1 of 1 reviewed').waitFor();

  renameSync(path.join(folder, 'old'), path.join(folder, 'new'));
  await press(page, 'o');
  await submitPath(page, path.join(folder, 'new'));
  await page.getByText('fit 1 entry here').waitFor();
  await button(page, 'Copy the marks').click();
  await page.getByText('Was this source moved').waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Diff' }).click();
  await expect.poll(() => page.getByText('1 of 1 reviewed').count()).toBe(1);
});
