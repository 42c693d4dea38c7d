import { existsSync } from 'node:fs';
import path from 'node:path';
import { attempt, fail, readJson, ROOT } from './project.mjs';

/** @typedef {{ version: string, optional?: boolean }} Package */

/**
 * Installs what package-lock.json lists, unless it is all there.
 * @returns {void}
 */
export function ensureDependencies() {
  const { packages } = /** @type {{ packages: Record<string, Package> }} */ (readJson('package-lock.json'));
  const needed = Object.entries(packages).filter(([folder, { optional }]) => folder !== '' && !optional);
  if (needed.every(([folder, { version }]) => installedVersion(folder) === version)) return;

  // Through Node, because on Windows `npm` is a batch file that only a shell can start.
  const npm = process.env.npm_execpath ?? fail('Dependencies are missing. Run `npm ci`.');
  console.error('Installing dependencies…');
  const options = [
    '--no-save',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    // An outer npm passes its own settings down: `npm install --global <git URL>`, or NODE_ENV=production.
    '--global=false',
    '--include=dev',
    '--include=optional',
  ];
  if (!attempt(process.execPath, [npm, 'install', ...options])) fail('The dependencies could not be installed.');
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function installedVersion(folder) {
  const file = path.join(ROOT, folder, 'package.json');
  return existsSync(file) ? /** @type {Package} */ (readJson(file)).version : undefined;
}
