import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { attempt, fail } from './project.mjs';

const COMMANDS = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser', 'chrome.exe'];

/**
 * The browser for tests: the one in RELNOTES_CHROMIUM, else one that is installed, else Playwright's own.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const { RELNOTES_CHROMIUM, PATH = '', ProgramFiles = '/' } = process.env;
  if (RELNOTES_CHROMIUM) return RELNOTES_CHROMIUM;
  const { chromium } = await import('playwright-core');
  return [
    ...COMMANDS.flatMap((command) => PATH.split(path.delimiter).map((folder) => path.join(folder, command))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    path.join(ProgramFiles, 'Google/Chrome/Application/chrome.exe'),
    chromium.executablePath(),
  ].find((file) => existsSync(file));
}

/** @returns {Promise<void>} */
export async function ensureChromium() {
  if (await findChromium()) return;
  console.error('Installing Chromium for the browser tests…');
  if (!installDebianPackage() && !installPlaywrightBuild()) {
    fail('Chromium could not be installed. Install it or Chrome, and put it on PATH or in RELNOTES_CHROMIUM.');
  }
}

/** @returns {boolean} */
function installDebianPackage() {
  // Not on Ubuntu, whose package of that name is a snap.
  if (!existsSync('/etc/os-release') || !/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) return false;
  return aptGet(['update']) && aptGet(['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation']);
}

/**
 * @param {string[]} args
 * @returns {boolean}
 */
function aptGet(args) {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '--quiet', ...args];
  return process.getuid?.() === 0 ? attempt('env', command) : attempt('sudo', ['--non-interactive', 'env', ...command]);
}

/** @returns {boolean} */
function installPlaywrightBuild() {
  return attempt(process.execPath, ['node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium']);
}
