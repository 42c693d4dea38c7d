/** For the scripts that run before dependencies exist, so it imports none. */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.dirname(import.meta.dirname);

/**
 * @param {string} file Absolute, or relative to the checkout.
 * @returns {unknown}
 */
export function readJson(file) {
  return JSON.parse(readFileSync(path.resolve(ROOT, file), 'utf8'));
}

/**
 * Runs a program in the checkout. Its output goes to standard error: standard output belongs to `relnotes`.
 * @param {string} program
 * @param {string[]} args
 * @returns {boolean} Whether it succeeded.
 */
export function attempt(program, args) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', process.stderr, process.stderr] }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(2);
}
