/** Real electron-builder up to the unpacked app, around a file that has Electron's fuses and nothing else. */

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { extractAll } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { SENTINEL } from '@electron/fuses/dist/constants.js';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { launch } from '../electron/launch.ts';
import { tempFolder } from '../support/folders.ts';
import { startForTest } from '../support/relnotes.ts';
import { expectMainJob } from './main-job.ts';

async function node(...args: string[]) {
  const env = { ...process.env, NO_UPDATE_NOTIFIER: '1' };
  const { status, stdout, stderr } = await startForTest(args, { cwd: ROOT, env }).finished;
  expect(status, `it printed: ${stdout}${stderr}`).toBe(0);
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true }).sort();
}

test('the configuration fits its schema, and packs the built files and no others', { timeout: 300_000 }, async () => {
  const [dist, release, unpacked] = [tempFolder(), tempFolder(), tempFolder()];
  // Wire version 1, with eight fuses as Electron ships them.
  const electronDist = tempFolder({ electron: `${SENTINEL}\x01\x0810110001`, 'resources/.keep': '' });
  await node('--import', 'tsx', 'build/bundle.ts', '--out', dist);
  await node(
    'node_modules/electron-builder/cli.js',
    '--config=build/installers.ts',
    '--linux=dir',
    '--x64',
    '--publish=never',
    `-c.directories.app=${dist}`,
    `-c.directories.output=${release}`,
    `-c.electronDist=${electronDist}`,
  );

  const fuses = await getCurrentFuseWire(path.join(release, 'linux-unpacked/relnotes-desktop'));
  const turnedOn = Object.entries(fuses).filter(([, state]) => state === '1'.charCodeAt(0));
  expect(turnedOn.map(([fuse]) => FuseV1Options[Number(fuse)])).toEqual([
    'EnableEmbeddedAsarIntegrityValidation',
    'OnlyLoadAppFromAsar',
  ]);

  extractAll(path.join(release, 'linux-unpacked/resources/app.asar'), unpacked);
  expect(filesIn(unpacked)).toEqual(filesIn(dist));
  await expectMainJob(unpacked);
  expect((await launch(unpacked, { packaged: true })).windows).toHaveLength(1);

  const notices = readFileSync(path.join(unpacked, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['react', 'commander', '@tree-sitter-grammars/tree-sitter-hcl']) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  }
});
