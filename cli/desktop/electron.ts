import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Settings } from '../../engine/settings.ts';
import { messageOf } from '../../parsers/errors.ts';

const require = createRequire(import.meta.url);

const KEPT_LOG_CHARACTERS = 20_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs the desktop app until it quits, open on the source with the id `show`. Where it cannot run, returns why. */
export async function runDesktop(settings: Settings, show: string | undefined): Promise<string | undefined> {
  const { env, offline } = settings;
  if (!hasDisplay(env)) return 'there is no display';
  try {
    if (!hasBinary(env)) {
      if (offline) return 'Electron has not been downloaded yet, and --offline forbids it';
      const failure = await downloadBinary(env);
      if (failure) return `Electron could not be downloaded: ${failure}`;
    }
    const args = [
      path.dirname(import.meta.dirname),
      ...(offline ? ['--offline'] : []),
      ...(show ? [`--show=${show}`] : []),
    ];
    // Editors built on Electron leave this variable set.
    const failure = await failureOf(binaryPath(env), args, { ...env, ELECTRON_RUN_AS_NODE: undefined });
    if (failure?.includes('SUID sandbox')) return "Electron's sandbox is not set up: docs/install.md has the fix";
    return failure && `Electron stopped: ${failure}`;
  } catch (error) {
    return `Electron could not be started: ${messageOf(error).split('\n')[0]}`;
  }
}

export function hasDisplay(env: Settings['env']): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Asked without loading Electron's module, which would start a download. */
export function hasBinary(env: Settings['env']): boolean {
  return Boolean(env.ELECTRON_OVERRIDE_DIST_PATH) || existsSync(packageFile('path.txt'));
}

/** Outside Electron, its module is the binary's path. In an override folder it assumes Linux's layout. */
export function binaryPath({ ELECTRON_OVERRIDE_DIST_PATH: folder }: Settings['env']): string {
  if (!folder) return require('electron');
  const layouts = ['Electron.app/Contents/MacOS/Electron', 'electron.exe'].map((file) => path.join(folder, file));
  return layouts.find(existsSync) ?? path.join(folder, 'electron');
}

function downloadBinary(env: Settings['env']): Promise<string | undefined> {
  if (process.stderr.isTTY) console.error('Downloading Electron, which happens only once…');
  const proxy = env.HTTPS_PROXY || env.https_proxy ? { ELECTRON_GET_USE_PROXY: 'true' } : {};
  return failureOf(process.execPath, [packageFile('install.js')], { ...proxy, ...env });
}

function packageFile(name: string): string {
  return path.join(path.dirname(require.resolve('electron')), name);
}

/** Runs a program to its end. If it fails, returns the line of its log that best says why. */
async function failureOf(program: string, args: string[], env: Settings['env']): Promise<string | undefined> {
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-KEPT_LOG_CHARACTERS)));
  // A browser that the app has opened may hold the pipe for hours.
  child.on('exit', () => setTimeout(() => child.stderr.destroy(), 1000).unref());
  const [status, signal] = await once(child, 'close');
  if (status === 0 || STOP_SIGNALS.includes(signal)) return undefined;

  const lines = log.trim().split(/\r?\n/);
  const cause = lines.find((line) => line.includes('FATAL')) ?? lines.find((line) => /error/i.test(line)) ?? lines[0];
  // Chromium starts a line with `[pid:time:FATAL:file.cc(12)]`.
  return cause?.replace(/^\[[^\]]*\] /, '').replace(/\.$/, '') || (signal ?? `exit code ${status}`);
}
