import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import {
  button,
  changeList,
  copyOfSamples,
  entries,
  headings,
  list,
  pick,
  press,
  row,
  runFromMenu,
  selectedRow,
  sourceLink,
  submitPath,
} from './screen.ts';

async function download(page: Page, option: string) {
  const started = page.waitForEvent('download');
  await pick(page, 'Export', option);
  const file = await started;
  const saved = path.join(tempFolder(), file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

test('a first run offers samples, whose project has findings at each level', async () => {
  const { page } = await openApp({ args: ['--offline'], context: { viewport: { width: 1440, height: 3000 } } });
  await page.getByRole('button', { name: 'Try the samples' }).click();
  await sourceLink(page, 'quillcache').waitFor();
  await sourceLink(page, 'project').click();
  await expect.poll(() => headings(page)).toEqual(['Affected', 'Check', 'General']);
  expect(await page.locator('body').innerText()).not.toMatch(/\bsafe\b|not checked/i);
});

test('an engineer checks the impact of a bump, fixes a finding, and sees it go', async () => {
  const { collection, project } = copyOfSamples();
  const { page } = await openApp({ args: [collection, '--offline'] });
  await list(page, 'Timeline').waitFor();
  await press(page, 'p');
  await submitPath(page, project);

  await page.getByText('example/tidepool was not checked.').waitFor();
  await page.getByRole('navigation', { name: 'Dependencies' }).getByRole('link', { name: 'lantern.edge' }).click();
  await pick(page, /^Target version of lantern.edge/, '2.4.1');
  await expect
    .poll(() => page.getByRole('link', { name: /entries of lantern.edge/ }).getAttribute('href'))
    .toContain('to=2.4.1');
  await changeList(page, () => pick(page, /^Target version of lantern.edge/, '3.0.0'));

  const finding = row(page, 'site.yml:7');
  expect(await finding.innerText()).toMatch(/Removed.*edge_facts.*use \S*edge_info/s);
  await finding.getByRole('button', { name: 'site.yml:7' }).click();
  expect(await page.getByRole('dialog').locator('mark').innerText()).toContain('lantern.edge.edge_facts:');
  await press(page, 'Escape', 'a');
  await button(page, /^Show: 1 of \d+ reviewed/).waitFor();

  const playbook = path.join(project, 'site.yml');
  const fixed = readFileSync(playbook, 'utf8').replace('edge_facts', 'edge_info');
  await expect
    .poll(
      () => {
        // Saved again until it is seen, as the watch may not have begun at the first try.
        writeFileSync(playbook, fixed);
        return finding.count();
      },
      { interval: 1000 },
    )
    .toBe(0);

  await page.getByRole('link', { name: /entries .*of lantern.edge/ }).click();
  await button(page, 'From: 2.3.0').waitFor();
});

test('a release manager reviews a guide by keyboard, exports it, and a colleague imports it', async () => {
  const { collection } = copyOfSamples();
  const { page } = await openApp({ args: [collection] });
  await page.getByRole('link', { name: 'Guides' }).click();
  await button(page, 'Show: 0 of 12 reviewed').waitFor();

  await press(page, 'j', 'x', 'j', 'k', 'n');
  await page.keyboard.type('Divide <b>ours</b> by 1000');
  await press(page, 'Enter', 'a', 'd', 'u');
  await button(page, 'Show: 2 of 12 reviewed').waitFor();
  expect(await row(page, 'health_check.interval').innerText()).toContain('Divide <b>ours</b> by 1000');

  await changeList(page, () => press(page, 'l'));
  await press(page, 'j');
  const [first, second] = await entries(page);
  expect(await selectedRow(page).innerText()).toContain(first);
  await press(page, 'd');
  await button(page, 'Show: Left to review: 9').waitFor();
  await expect.poll(() => selectedRow(page).innerText()).toContain(second);
  await changeList(page, () => press(page, 'l'));

  const checklist = readFileSync(await download(page, 'checklist'), 'utf8');
  expect(checklist.match(/^- \[x\]/gm)).toHaveLength(2);
  expect(checklist).toContain('by 1000');
  const review = await download(page, 'JSON');

  const colleague = (await openApp({ args: [collection] })).page;
  await colleague.getByRole('link', { name: 'Guides' }).click();
  const choosing = colleague.waitForEvent('filechooser');
  await runFromMenu(colleague, 'import');
  await (await choosing).setFiles(review);
  await button(colleague, 'Show: 3 of 12 reviewed').waitFor();
  await row(colleague, 'health_check.interval')
    .getByRole('button', { name: /^Needs action/ })
    .waitFor();
});

test('a release manager lists removals by deadline, and compares a guide with the one before', async () => {
  const guides = [2, 3].map((major) => path.join(copyOfSamples().collection, `docs/porting_guide_${major}.rst`));
  const { page } = await openApp({ args: guides });
  await sourceLink(page, '3.1.0').click();
  await row(page, 'health_check.interval').waitFor();
  await button(page, 'Review it').click();
  await button(page, 'Removals').click();
  await expect.poll(() => headings(page)).toEqual(['Removal due 2027-06-01', 'Removal in 4.0.0']);

  await button(page, 'Compare').click();
  await pick(page, 'Older source: Choose', '2');
  await page.getByText('Dropped does not mean resolved.').waitFor();
  await page
    .getByRole('button', { name: /^Reworded/ })
    .first()
    .click();
  await expect.poll(() => row(page, 'wildcard').locator('del, ins').allInnerTexts()).toEqual(['five', 'fifteen']);
});

test('vendored notes are found, searched as a whole, and still read after they are gone and the app restarts', async () => {
  const folder = tempFolder();
  for (const [name, entry] of [
    ['kettle', 'Descale the element.'],
    ['toaster', 'Empty the crumb tray.'],
  ]) {
    writeFiles(path.join(folder, 'collections/ansible_collections/kitchen', name!), {
      'galaxy.yml': `namespace: kitchen\nname: ${name}\nversion: 1.0.0\n`,
      'CHANGELOG.md': `## 1.0.0\n\n- ${entry}\n`,
    });
  }
  const first = await openApp({ args: ['--offline'] });
  await first.page.getByRole('button', { name: 'Open release notes' }).click();
  await submitPath(first.page, path.join(folder, 'collections'));
  await first.page.getByText('2 sources with 2 entries').waitFor();
  await first.close();

  rmSync(path.join(folder, 'collections'), { recursive: true });
  const { page } = await openApp({ args: ['--offline'], settings: first.settings });
  await page.getByRole('searchbox').fill('crumb');
  await press(page, 'Enter');
  await page.getByRole('heading', { name: 'kitchen.toaster' }).waitFor();
  await page.getByText(/This copy was read/).waitFor();
  await expect.poll(() => selectedRow(page).innerText()).toContain('Empty the crumb tray.');
});
