import { chromium, type Page } from 'playwright-core';
import { findChromium } from '../../build/chromium.mjs';

/** Real headless Chromium, in which no name resolves and only loopback can be reached. */
export async function launchBrowser() {
  return chromium.launch({
    executablePath: await findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
}

/** A list that grows with the page's uncaught errors and console errors, which include each CSP violation. */
export function pageProblems(page: Page) {
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(`${message.text()} (${message.location().url})`);
  });
  return problems;
}
