import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { openApp } from '../support/app.ts';
import { pondUpgrade } from '../support/fixes.ts';
import { testSettings, writeFiles } from '../support/folders.ts';
import { tempRepository } from '../support/git.ts';
import { button } from './screen.ts';

const pin = (version: string) => ({
  'requirements.yml': `collections:\n  - name: acme.pond\n    version: ${version}\n`,
});
const TASKS = '- acme.pond.pump:\n    rate: 2 # <b>Enough.</b>\n    colour: red\n- acme.pond.jet:\n';
const FIXED = TASKS.replace('rate', 'flow').replace('jet', 'fountain');

test('a bump turns the gate red, and fixes and a waiver turn it green', async () => {
  const repository = tempRepository();
  const project = repository.folder;
  repository.commit({ ...pin('1.0.0'), 'tasks/main.yml': TASKS });
  repository.run('checkout', '-b', 'bump');
  repository.commit(pin('2.0.0'));
  const { notes = {} } = pondUpgrade();
  const tasks = () => readFileSync(path.join(project, 'tasks/main.yml'), 'utf8');
  const gate = () =>
    createEngine(testSettings()).call('checkProject', { project, notes, base: 'main', failOn: ['affected'] });
  expect((await gate()).failing).toBe(2);

  const settings = testSettings();
  await createEngine(settings).call('saveChoices', { project, notes });
  const { page, base } = await openApp({ args: ['--offline'], settings, expectedProblems: /40[03]/ });
  await page.goto(`${base}#/impact?${new URLSearchParams({ project })}`);
  await page.getByRole('button', { name: /^Compare with a git ref/ }).click();
  await page.getByRole('option', { name: 'main' }).click();
  await button(page, '2 fixes…').click();

  const dialog = page.getByRole('dialog');
  const alias = dialog.getByRole('listitem', { name: 'Rename rate to flow' });
  expect(await alias.locator('ins').textContent()).toContain('flow: 2 # <b>Enough.</b>');
  writeFiles(project, { 'tasks/main.yml': `${TASKS}# Mine.\n` });
  await alias.getByRole('button', { name: 'Apply' }).click();
  await dialog.getByText('tasks/main.yml has changed since the scan.').waitFor();
  writeFiles(project, { 'tasks/main.yml': TASKS });
  await alias.getByRole('button', { name: 'Apply' }).click();
  await dialog.getByText('1 of 2 applied').waitFor();
  expect(tasks()).toBe(TASKS.replace('rate', 'flow'));
  await button(page, 'Apply all').click();
  await dialog.getByText('2 of 2 applied').waitFor();
  await page.keyboard.press('Escape');
  await button(page, '2 fixes…').waitFor({ state: 'detached' });
  expect(tasks()).toBe(FIXED);

  await button(page, 'Undo 2 fixes').click();
  await button(page, '2 fixes…').click();
  expect(tasks()).toBe(TASKS);
  await button(page, 'Apply all').click();
  await dialog.getByText('2 of 2 applied').waitFor();
  await page.keyboard.press('Escape');
  await button(page, '2 fixes…').waitFor({ state: 'detached' });

  await page.locator('.finding', { hasText: 'By hand' }).getByRole('button', { name: 'Waive…' }).click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('It never runs.');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Findings' }).getByText('1 waived', { exact: true }).waitFor();
  expect(await gate()).toMatchObject({ failing: 0, report: { complete: true } });
});
