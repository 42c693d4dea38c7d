/**
 * A stand-in for the `electron` module in the main process. It throws where the real one would fail at launch or leave
 * a blank window, and records the rest. It is written from Electron's types and documentation, not from its behaviour.
 */

import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { BrowserWindowConstructorOptions, CustomScheme, MenuItemConstructorOptions } from 'electron';
import { vi } from 'vitest';

export type StandIn = ReturnType<typeof createStandIn>;

export function createStandIn({ home, firstInstance }: { home: string; firstInstance: boolean }) {
  const paths = new Map([['home', home]]);
  const schemeHandlers = new Map<string, (request: Request) => Response | Promise<Response>>();
  const ipcHandlers = new Map<string, (...args: unknown[]) => unknown>();
  const windows: BrowserWindow[] = [];
  let schemes: CustomScheme[] | undefined;
  let isReady = false;

  function afterReady<Value>(what: string, value: Value) {
    assert(isReady, `${what} cannot be used before the app is ready`);
    return value;
  }

  const app = Object.assign(new EventEmitter(), {
    whenReady: () => (isReady ? Promise.resolve() : new Promise((resolve) => app.once('ready', resolve))),
    getPath: (name: string) => paths.get(name),
    setPath(name: string, folder: string) {
      assert(!isReady && app.requestSingleInstanceLock.mock.calls.length === 0, `${name} is in use already`);
      assert(path.isAbsolute(folder) && existsSync(folder), `${name} must be a folder that exists`);
      paths.set(name, folder);
    },
    requestSingleInstanceLock: vi.fn((_data: unknown) => firstInstance),
    getVersion: () => '1.2.3',
    setAboutPanelOptions: vi.fn(),
    focus: vi.fn(),
    quit: vi.fn(),
    exit: vi.fn(),
  });

  const protocol = {
    registerSchemesAsPrivileged(list: CustomScheme[]) {
      assert(!isReady && !schemes, 'schemes can be registered only once, before the app is ready');
      schemes = list;
    },
    handle(scheme: string, handler: (request: Request) => Response) {
      assert(!afterReady('protocol.handle', schemeHandlers).has(scheme), `${scheme} is handled already`);
      schemeHandlers.set(scheme, handler);
    },
  };

  const defaultSession = Object.assign(new EventEmitter(), {
    setPermissionRequestHandler: vi.fn(),
    setPermissionCheckHandler: vi.fn(),
    setSpellCheckerEnabled: vi.fn(),
    setSpellCheckerLanguages: vi.fn(),
  });

  class BrowserWindow {
    static getAllWindows = () => [...windows];
    /** Receives what `webContents.send` sends. With no listener that is lost, as in Electron. */
    page = new EventEmitter();
    webContents = Object.assign(new EventEmitter(), {
      setWindowOpenHandler: vi.fn(),
      send: (channel: string, ...args: unknown[]) => this.page.emit(channel, {}, ...structuredClone(args)),
    });
    url = '';
    isMinimized = vi.fn(() => false);
    restore = vi.fn();
    focus = vi.fn();
    options: BrowserWindowConstructorOptions;

    constructor(options: BrowserWindowConstructorOptions) {
      this.options = afterReady('BrowserWindow', options);
      const { preload = '', partition } = options.webPreferences ?? {};
      assert(path.isAbsolute(preload) && existsSync(preload), 'the preload needs an absolute path to a file');
      assert(existsSync(String(options.icon)), 'the icon is missing');
      assert(!partition, 'another session has neither the protocol handler nor the permission handlers');
      assert(!options.windowStatePersistence || options.name, 'only a named window is remembered');
      windows.push(this);
    }

    loadURL(url: string) {
      const scheme = new URL(url).protocol.slice(0, -1);
      const privileges = schemes?.find((each) => each.scheme === scheme)?.privileges;
      assert(privileges?.standard, 'relative addresses need a standard scheme');
      assert(privileges.supportFetchAPI && privileges.secure, 'fetch and the clipboard need their privileges');
      assert(!privileges.corsEnabled && !privileges.bypassCSP, 'the scheme is open to other origins');
      assert(schemeHandlers.has(scheme), `nothing handles ${scheme}`);
      this.url = url;
      return Promise.resolve();
    }

    close() {
      windows.splice(windows.indexOf(this), 1);
      if (windows.length === 0) app.emit('window-all-closed');
    }
  }

  const popup = vi.fn();
  const electron = {
    app,
    protocol,
    BrowserWindow,
    session: {
      get defaultSession() {
        return afterReady('session', defaultSession);
      },
    },
    ipcMain: {
      handle(channel: string, handler: () => unknown) {
        assert(!ipcHandlers.has(channel), `${channel} has a handler already`);
        ipcHandlers.set(channel, handler);
      },
    },
    Menu: {
      buildFromTemplate: (items: MenuItemConstructorOptions[]) => ({ items, popup: () => popup(items) }),
      setApplicationMenu: vi.fn((menu: { items: MenuItemConstructorOptions[] }) => afterReady('Menu', menu)),
    },
    dialog: {
      showErrorBox: vi.fn(),
      showOpenDialog: vi.fn(async (..._args: unknown[]) => afterReady('dialog', { filePaths: [] as string[] })),
    },
    shell: { openExternal: vi.fn(async (_url: string) => {}), showItemInFolder: vi.fn() },
    nativeTheme: { shouldUseDarkColors: false },
  };

  return {
    electron,
    windows,
    popup,

    becomeReady() {
      isReady = true;
      app.emit('ready');
    },

    /** A request from a page of that origin. */
    async fetch(url: RequestInfo | URL, init?: RequestInit, initiatorOrigin = 'app://relnotes') {
      return schemeHandlers.get('app')!(Object.assign(new Request(url, init), { initiatorOrigin }));
    },

    /** `ipcRenderer.invoke` from a page of that origin, or from a frame that has gone. */
    async invoke(origin: string | null, channel: string, ...args: unknown[]) {
      const handler = ipcHandlers.get(channel);
      assert(handler, `no handler for ${channel}`);
      return structuredClone(await handler({ senderFrame: origin && { origin } }, ...structuredClone(args)));
    },
  };
}
