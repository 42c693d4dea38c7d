/** Finding things on screen, as a user names them. */

import { cpSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { ROOT } from '../../build/project.mjs';
import { openApp, type AppOptions } from '../support/app.ts';
import { tempFolder } from '../support/folders.ts';

/** A copy of the samples that a test may change. */
export function copyOfSamples() {
  const folder = tempFolder();
  cpSync(path.join(ROOT, 'samples'), folder, { recursive: true });
  const [collection, provider, project] = [
    'library/lantern.edge',
    'library/terraform-provider-tidepool',
    'project',
  ].map((name) => path.join(folder, name)) as [string, string, string];
  return { collection, provider, project };
}

/** The app, open on the timeline of one changelog. */
export async function openChangelog(text: string, options: AppOptions = {}) {
  const file = path.join(tempFolder({ 'kettle/CHANGELOG.md': text }), 'kettle/CHANGELOG.md');
  const app = await openApp({ args: [file], ...options });
  await list(app.page, 'Timeline').getByRole('listitem').first().waitFor();
  return { ...app, file };
}

export function list(page: Page, name: string) {
  return page.getByRole('region', { name, exact: true });
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function sourceLink(page: Page, name: string) {
  return page.getByRole('navigation', { name: 'Library' }).getByRole('link', { name });
}

export function row(page: Page, text: string) {
  return page.locator('[data-index]').filter({ hasText: text });
}

export function selectedRow(page: Page) {
  return page.locator('[data-index][aria-current="true"]');
}

/** The text of each entry that is rendered. */
export function entries(page: Page) {
  return page.locator('.entry .rich-text').allInnerTexts();
}

export function headings(page: Page) {
  return page.locator('.row-list').getByRole('heading', { level: 2 }).allInnerTexts();
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a picker, types, and takes the first option. */
export async function pick(page: Page, picker: string | RegExp, typed: string) {
  await button(page, picker).click();
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
}

export async function runFromMenu(page: Page, command: string) {
  await button(page, 'Command menu').click();
  await page.keyboard.type(command);
  await page.keyboard.press('Enter');
}

export async function submitPath(page: Page, address: string) {
  await page.getByRole('dialog').getByRole('combobox').fill(address);
  await page.keyboard.press('Enter');
}

/** Does something that replaces the list, and waits until the new one is there. */
export async function changeList(page: Page, action: () => Promise<unknown>) {
  const before = await page.locator('.row-list').getAttribute('data-visit');
  await action();
  await page.locator(`.row-list:not([data-visit="${before}"])`).waitFor();
}
