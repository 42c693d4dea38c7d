import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import type { Settings } from '../../engine/settings.ts';
import { launchBrowser, pageProblems } from './browser.ts';
import { built } from './built.ts';
import { testSettings } from './folders.ts';
import { startRelnotes } from './relnotes.ts';

const WAIT_MS = 30_000;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export interface PageOptions {
  context?: BrowserContextOptions;
  /** Console errors that the test causes on purpose. Any other fails it. */
  expectedProblems?: RegExp;
}

export interface AppOptions extends PageOptions {
  /** Arguments of `relnotes serve`: sources to add, and options. */
  args?: string[];
  /** Pass those of an earlier app to restart on the same library. */
  settings?: Settings;
}

/** Opens an address in a new Chromium profile, which may use the clipboard and lasts until the running test ends. */
export async function openPage(address: string, { context: options, expectedProblems }: PageOptions = {}) {
  browser ??= launchBrowser();
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await (await browser).newContext({ permissions, locale: 'en-GB', timezoneId: 'UTC', ...options });
  context.setDefaultTimeout(WAIT_MS);
  const page = await context.newPage();
  const problems = pageProblems(page);
  onTestFinished(async () => {
    const unexpected = problems.filter((problem) => !expectedProblems?.test(problem));
    await context.close();
    expect(unexpected, 'errors in the page').toEqual([]);
  });
  await page.goto(address);
  return page;
}

/** The built `relnotes serve` on a temporary data folder, open in Chromium. `base` is its address less the route. */
export async function openApp({ args = [], settings = testSettings(), ...options }: AppOptions = {}) {
  await built('node', 'renderer');
  const server = await startRelnotes(['serve', ...args], { settings });
  const address = await server.address();
  const page = await openPage(address, options);

  async function close() {
    await page.close();
    await server.stop();
  }

  return { page, base: new URL('.', address).href, settings, server, close };
}
