import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import type { MenuItemConstructorOptions } from 'electron';
import { onTestFinished, vi } from 'vitest';
import type { DesktopBridge } from '../../engine/api.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { createStandIn, type StandIn } from './stand-in.ts';

export const ORIGIN = 'app://relnotes';

export interface LaunchOptions {
  args?: string[];
  /** Started as an installed app, not as `electron FOLDER`. */
  packaged?: boolean;
  firstInstance?: boolean;
  dataFolder?: string;
  beforeReady?: (standIn: StandIn) => void;
}

/** Runs the built app in `appFolder` against the stand-in, in the order that Electron would. */
export async function launch(appFolder: string, options: LaunchOptions = {}) {
  const { args = [], packaged = false, firstInstance = true, dataFolder = tempFolder(), beforeReady } = options;
  const standIn = createStandIn({ home: tempFolder(), firstInstance });

  // A copy, so that Node evaluates its modules afresh, and finds the stand-in as the only package.
  const folder = tempFolder();
  cpSync(appFolder, folder, { recursive: true });
  writeFiles(folder, { 'node_modules/electron/index.js': 'module.exports = globalThis.electronStandIn;' });

  const { argv } = process;
  Object.assign(process, { argv: ['electron', ...(packaged ? [] : [folder]), ...args], defaultApp: !packaged });
  vi.stubGlobal('electronStandIn', standIn.electron).stubEnv('RELNOTES_HOME', dataFolder);
  onTestFinished(() => {
    Object.assign(process, { argv, defaultApp: undefined });
    vi.unstubAllGlobals().unstubAllEnvs();
  });

  // Through its package.json, by Node's own loader. That refuses a top-level `await`, on which Electron would hang.
  createRequire(import.meta.url)(folder);
  beforeReady?.(standIn);
  standIn.becomeReady();
  await setImmediate();
  return { ...standIn, ...standIn.electron, dataFolder };
}

export function preloadScript({ windows }: StandIn) {
  return readFileSync(windows[0]!.options.webPreferences!.preload!, 'utf8');
}

/** Runs the window's preload as the sandbox does: one plain script, with no Node. Returns `window.desktop`. */
export function loadPage(standIn: StandIn, origin: string | null = ORIGIN) {
  const { page } = standIn.windows[0]!;
  const exposed = new Map<string, unknown>();
  const electron = {
    contextBridge: { exposeInMainWorld: (name: string, value: unknown) => exposed.set(name, value) },
    ipcRenderer: Object.assign(page.removeAllListeners(), { invoke: standIn.invoke.bind(null, origin) }),
    webUtils: { getPathForFile: (file: File) => `/dropped/${file.name}` },
  };
  function require(name: string) {
    assert.equal(name, 'electron', 'a sandboxed preload can load no other module');
    return electron;
  }
  runInNewContext(preloadScript(standIn), { require });
  return exposed.get('desktop') as DesktopBridge;
}

/** Every menu, and every item in one. */
export function menuItems({ electron }: StandIn) {
  const [{ items }] = electron.Menu.setApplicationMenu.mock.lastCall!;
  return items.flatMap((menu) => [menu, ...((menu.submenu ?? []) as MenuItemConstructorOptions[])]);
}

export function chooseFromMenu(standIn: StandIn, label: string) {
  const { click } = menuItems(standIn).find((item) => item.label === label)!;
  (click as () => void)();
}
