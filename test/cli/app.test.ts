import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasBinary } from '../../cli/desktop/electron.ts';
import { built } from '../support/built.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { relnotes, startRelnotes } from '../support/relnotes.ts';
import { callApi } from '../support/replies.ts';
import { startFileServer } from '../support/web-server.ts';

const NOTES = { 'CHANGELOG.md': '## 1.0.0\n\n- Boil water.\n' };
const DISPLAY = { DISPLAY: ':0' };

/** The first line on standard error, once the interface has been seen to answer. */
async function reasonForServing(env: Record<string, string>, args: string[] = []) {
  const app = await startRelnotes(['CHANGELOG.md', ...args], {
    settings: testSettings({ env, cwd: tempFolder(NOTES) }),
  });
  const address = await app.address();
  expect(address).toContain(`#/source/${(await callApi(address, 'library', {})).sources[0]!.id}`);
  return (await app.stop()).stderr.split('\n')[0];
}

/** A shell script in the place of Electron's binary. */
function binaryThat(script: string) {
  const names = ['electron', 'Electron.app/Contents/MacOS/Electron'];
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, `#!/bin/sh\n${script}\n`])));
  for (const name of names) chmodSync(path.join(folder, name), 0o755);
  return { ...DISPLAY, ELECTRON_OVERRIDE_DIST_PATH: folder };
}

test('serves the interface where there is no display', async () => {
  expect(await reasonForServing({ SSH_CONNECTION: 'remote' })).toContain('there is no display');
});

test('serves it where the binary is not at its place', async () => {
  const env = { ...DISPLAY, ELECTRON_OVERRIDE_DIST_PATH: tempFolder() };
  expect(await reasonForServing(env)).toContain('Electron could not be started');
});

describe.skipIf(hasBinary({}))('before Electron has been downloaded', () => {
  async function emptyMirror() {
    const { url, requests } = await startFileServer({});
    return { requests, env: { ...DISPLAY, ELECTRON_MIRROR: `${url}/`, electron_config_cache: tempFolder() } };
  }

  test('says in one line why the download failed', async () => {
    const { env, requests } = await emptyMirror();
    expect(await reasonForServing(env)).toMatch(/Electron could not be downloaded: .*404.*served on loopback/);
    expect(requests[0]!.path).toMatch(/electron-v45.*\.zip$/);
  });

  test('downloads nothing when offline', async () => {
    const { env, requests } = await emptyMirror();
    expect(await reasonForServing(env, ['--offline'])).toContain('--offline forbids it');
    expect(requests).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('with a binary', () => {
  test('starts it on the built app and the added source, and ends with it', async () => {
    const env = {
      ...binaryThat('printf "%s\\n" "$@" "as node: $ELECTRON_RUN_AS_NODE" > launch'),
      ELECTRON_RUN_AS_NODE: '1',
    };
    const settings = testSettings({ env, cwd: tempFolder(NOTES) });
    expect(await relnotes(['--offline', 'CHANGELOG.md'], { settings })).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(readFileSync(path.join(settings.cwd, 'launch'), 'utf8').trimEnd().split('\n')).toEqual([
      await built('node'),
      '--offline',
      expect.stringMatching(/^--show=\S+$/),
      'as node:',
    ]);
  });

  test.each([
    [
      'echo "[1:ERROR:bus.cc] no bus\n[1:FATAL:main.cc(9)] Running as root." >&2; exit 133',
      'stopped: Running as root)',
    ],
    ['echo "[1:FATAL:host.cc(9)] The SUID sandbox helper is wrong" >&2; exit 133', 'docs/install.md has the fix'],
    ['echo "electron: error while loading shared libraries: libgtk-3.so.0" >&2; exit 127', 'libgtk-3.so.0'],
    ['kill -KILL $$', 'stopped: SIGKILL'],
  ])('serves the interface when it dies (%#)', async (script, reason) => {
    expect(await reasonForServing(binaryThat(script))).toContain(reason);
  });

  test('opens nothing for a mistyped command', async () => {
    const { status, stderr } = await relnotes(['dif', '--offline'], {
      settings: testSettings({ env: binaryThat('') }),
    });
    expect(status).toBe(2);
    expect(stderr).toContain('dif');
  });
});
