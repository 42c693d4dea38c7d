import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Rolldown } from 'vite';
import { readJson } from './project.mjs';

const PACKAGE_FOLDER = /^[^\0]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

/** The licence of each package that has code or data in these bundles. */
export function licenceNotices(bundles: Rolldown.RolldownOutput[]): string {
  const folders = bundles
    .flatMap((bundle) => bundle.output)
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames))
    .flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return ['Relnotes includes the packages below.\n', ...notices].join(`\n${'='.repeat(80)}\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = readJson(path.join(folder, 'package.json')) as Record<string, unknown>;
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return `${name} ${version}\n\n${texts.join('\n\n') || `Licence: ${JSON.stringify(license)}`}\n`;
}
