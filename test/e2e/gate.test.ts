import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { writeFiles } from '../support/folders.ts';
import { tempRepository } from '../support/git.ts';
import { kettleSettings } from '../support/kettle.ts';

const pins = (version: string) => ({
  'requirements.yml': `collections:\n  - { name: acme.kettle, version: ${version} }\n  - { name: acme.stove, version: 1.0.0 }\n`,
});
const WHISTLE = '    - acme.kettle.whistle:\n        pitch: high\n';
const play = (tasks: string) => ({ 'site.yml': `- hosts: all\n  tasks:\n${tasks}` });

test('compares with a branch, waives a finding and a path, and withdraws a waiver', async () => {
  const repository = tempRepository();
  const project = repository.folder;
  repository.commit({ ...pins('1.0.0'), ...play(WHISTLE), 'vars/secret.yml': '$ANSIBLE_VAULT;1.1;AES256\n3031\n' });
  repository.run('checkout', '-b', 'bump');
  repository.commit(pins('2.0.0'));
  const settings = kettleSettings({ 'kettle/galaxy.yml': 'namespace: acme\nname: kettle\nversion: 2.1.0\n' });
  const { page, base } = await openApp({ args: ['kettle', '--offline'], settings });
  const waiverFile = () => readFileSync(path.join(project, '.relnotes-waivers.yml'), 'utf8');
  const dependencies = page.getByRole('navigation', { name: 'Dependencies' });
  async function compareWith(ref: string) {
    await page.getByRole('button', { name: /^Compare with a git ref/ }).click();
    await page.getByRole('option', { name: ref }).click();
  }
  async function giveReason(reason: string) {
    await page.getByRole('textbox', { name: 'Reason' }).fill(reason);
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  await page.goto(`${base}#/impact?${new URLSearchParams({ project })}`);
  await dependencies.getByText('acme.stove').first().waitFor();
  await compareWith('HEAD');
  await page.getByText('No dependency changed version since HEAD').first().waitFor();
  await compareWith('main');
  await dependencies.getByText('acme.kettle').first().waitFor();
  expect(await dependencies.getByText('acme.stove').count()).toBe(0);

  await page.getByLabel('Findings').getByText('the module is gone').first().waitFor();
  await page.getByRole('button', { name: 'Waive…' }).last().click();
  await giveReason('It never runs.');
  await page.getByRole('region', { name: 'Findings' }).getByText('1 waived', { exact: true }).click();
  await page.getByRole('list', { name: 'Waivers' }).getByText('It never runs.').waitFor();
  expect(waiverFile()).toContain('reason: It never runs.');

  await page.getByRole('button', { name: 'Waive…' }).click();
  await giveReason('Only passwords.');
  await page.getByText('2 waived', { exact: true }).waitFor();
  expect(waiverFile()).toContain('path: vars/secret.yml');

  writeFiles(project, play(WHISTLE + WHISTLE));
  await page.getByText('It has a new use since it was waived').waitFor();
  await page.getByRole('button', { name: 'Withdraw' }).click();
  await page.getByRole('list', { name: 'Waivers' }).waitFor({ state: 'detached' });
  expect(waiverFile()).not.toContain('secret.yml');
});
