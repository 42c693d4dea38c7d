import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Settings } from '../../engine/settings.ts';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content);
  }
}

/** A real folder that holds these files until the running test ends. */
export function tempFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'relnotes-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(folder, files);
  return folder;
}

/** An empty data folder and home, none of the user's environment, and no network unless a test asks for it. */
export function testSettings({ env, ...rest }: Partial<Settings> = {}): Settings {
  const folder = tempFolder();
  return {
    home: path.join(folder, 'data'),
    cwd: folder,
    offline: true,
    timing: { backoff: 0.002, maxWait: 3 },
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: folder, USERPROFILE: folder, ...env },
    ...rest,
  };
}
