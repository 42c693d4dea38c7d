import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { DesktopMessage } from '../../engine/api.ts';
import { built } from '../support/built.ts';
import { tempFolder } from '../support/folders.ts';
import { callApi } from '../support/replies.ts';
import { chooseFromMenu, launch, loadPage, menuItems, ORIGIN, type LaunchOptions } from './launch.ts';
import type { StandIn } from './stand-in.ts';

const start = async (options?: LaunchOptions) => launch(await built('node', 'renderer'), options);

function cancellable<Fields>(fields?: Fields) {
  const event = { ...fields, prevented: false, preventDefault: () => (event.prevented = true) };
  return event;
}

async function listen(desktop: StandIn) {
  const messages: DesktopMessage[] = [];
  const stop = loadPage(desktop).onMessage((message) => messages.push(message));
  await setImmediate();
  return { messages, stop };
}

function runningOn(platform: NodeJS.Platform) {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
}

describe('starting', () => {
  test('opens one sandboxed window, whose size is remembered', async () => {
    const { windows, dialog } = await start();
    expect(dialog.showErrorBox).not.toHaveBeenCalled();
    expect(windows).toMatchObject([{ url: `${ORIGIN}/`, options: { windowStatePersistence: true } }]);
    expect(windows[0]!.options.webPreferences).toEqual({
      preload: expect.any(String),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    });
  });

  test('serves the page, each file that it names, and the API', async () => {
    const { fetch } = await start({ args: ['--offline'] });
    const page = await fetch(`${ORIGIN}/`);
    expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
    const files = [...(await page.text()).matchAll(/(?:src|href)="(\.[^"]+)"/g)].map((match) => match[1]);
    expect(files).toContainEqual(expect.stringMatching(/\.js$/));
    for (const file of files) expect((await fetch(`${ORIGIN}/${file}`)).status).toBe(200);
    expect(await callApi(`${ORIGIN}/`, 'library', {}, fetch)).toMatchObject({ sources: [], offline: true });
  });

  test('opens on the source that the command line has added', async () => {
    expect((await start({ args: ['--show=abc'] })).windows[0]!.url).toBe(`${ORIGIN}/#/source/abc`);
  });

  test.each([true, false])('hands its sources to the page once it listens (packaged: %s)', async (packaged) => {
    const file = path.resolve('package.json');
    const args = ['--enable-logging', 'package.json', pathToFileURL(file).href, 'galaxy:acme.tools'];
    const { messages } = await listen(await start({ args, packaged }));
    expect(messages).toEqual([{ type: 'open', addresses: [file, file, 'galaxy:acme.tools'] }]);
  });

  test('keeps a file that macOS opens before the app is ready', async () => {
    const event = cancellable();
    const desktop = await start({ beforeReady: ({ electron }) => electron.app.emit('open-file', event, '/notes.md') });
    expect(event.prevented).toBe(true);
    expect((await listen(desktop)).messages).toEqual([{ type: 'open', addresses: ['/notes.md'] }]);
  });

  test('says why it cannot start when the data folder cannot be made', async () => {
    const { app, dialog, windows } = await start({ dataFolder: path.join(tempFolder({ file: '' }), 'file') });
    expect(dialog.showErrorBox).toHaveBeenCalledWith('Relnotes cannot start', expect.stringContaining('file'));
    expect(app.exit).toHaveBeenCalledWith(1);
    expect(windows).toEqual([]);
  });

  test('a second instance hands its sources to the first, and quits', async () => {
    const second = await start({ firstInstance: false, args: ['package.json', '--show=abc'] });
    expect(second.app.quit).toHaveBeenCalled();
    expect(second.windows).toEqual([]);

    const first = await start();
    const { messages } = await listen(first);
    first.windows[0]!.isMinimized.mockReturnValue(true);
    runningOn('darwin');
    first.app.emit('second-instance', {}, [], '', second.app.requestSingleInstanceLock.mock.lastCall![0]);
    await setImmediate();
    expect(messages).toEqual([{ type: 'open', addresses: [path.resolve('package.json')] }]);
    expect(first.windows).toMatchObject([{ url: `${ORIGIN}/#/source/abc` }]);
    expect(first.windows[0]!.restore).toHaveBeenCalled();
    expect(first.app.focus).toHaveBeenCalledWith({ steal: true });
  });

  test('the About box has the version', async () => {
    const { app } = await start();
    expect(app.setAboutPanelOptions).toHaveBeenCalledWith({ applicationName: 'Relnotes', applicationVersion: '1.2.3' });
  });
});

describe('closing the window', () => {
  test('quits on Windows and Linux', async () => {
    const { app, windows } = await start();
    runningOn('linux');
    windows[0]!.close();
    expect(app.quit).toHaveBeenCalled();
  });

  test('leaves the app in the dock on macOS, from where it opens again', async () => {
    const { app, windows } = await start();
    runningOn('darwin');
    windows[0]!.close();
    app.emit('activate');
    await setImmediate();
    expect(app.quit).not.toHaveBeenCalled();
    expect(windows).toMatchObject([{ url: `${ORIGIN}/` }]);
  });
});

describe('what the page may do', () => {
  test.each([
    ['https://docs.example/a b', ['https://docs.example/a%20b']],
    ['file:///notes.md', []],
    ['javascript:alert(1)', []],
    ['smb://share.example/x', []],
    ['app://relnotes.other/', []],
    ['not a link', []],
  ])('never goes to %s, and sends only web links to the browser', async (url, opened) => {
    const { windows, shell } = await start();
    const { webContents } = windows[0]!;
    const navigation = cancellable({ url });
    webContents.emit('will-navigate', navigation);
    expect(navigation.prevented).toBe(true);
    expect(webContents.setWindowOpenHandler.mock.lastCall![0]({ url })).toEqual({ action: 'deny' });
    expect(shell.openExternal.mock.calls.flat()).toEqual([...opened, ...opened]);
  });

  test('has no permission but to write to the clipboard', async () => {
    const { setPermissionCheckHandler, setPermissionRequestHandler } = (await start()).session.defaultSession;
    const permissions = ['clipboard-sanitized-write', 'clipboard-read', 'media', 'geolocation', 'openExternal'];
    const granted = vi.fn();
    for (const permission of permissions) setPermissionRequestHandler.mock.lastCall![0]({}, permission, granted);
    const checked = permissions.map((permission) => setPermissionCheckHandler.mock.lastCall![0]({}, permission));
    expect(checked).toEqual([true, false, false, false, false]);
    expect(granted.mock.calls.flat()).toEqual(checked);
  });

  test.each([
    [`blob:${ORIGIN}/0f6c`, false],
    ['https://docs.example/setup.exe', true],
  ])('downloads only its own exports: %s', async (url, prevented) => {
    const event = cancellable();
    (await start()).session.defaultSession.emit('will-download', event, { getURL: () => url });
    expect(event.prevented).toBe(prevented);
  });

  test('no other origin reaches the API or the bridge', async () => {
    const desktop = await start();
    const call = await desktop.fetch(`${ORIGIN}/api/library`, { method: 'POST', body: '{}' }, 'null');
    expect(call.status).toBe(403);
    expect((await desktop.fetch('app://other/')).status).toBe(403);
    for (const origin of ['https://docs.example', null]) {
      await expect(loadPage(desktop, origin).reveal('/notes.md')).rejects.toThrow("the app's own page");
    }
    expect(desktop.shell.showItemInFolder).not.toHaveBeenCalled();
  });
});

describe('the bridge and the menus', () => {
  test('the open dialog starts where the last one ended', async () => {
    const desktop = await start();
    const { showOpenDialog } = desktop.dialog;
    showOpenDialog.mockResolvedValueOnce({ filePaths: ['/work/kettle/CHANGELOG.md'] });
    expect(await loadPage(desktop).choosePaths('file')).toEqual(['/work/kettle/CHANGELOG.md']);
    expect(await loadPage(desktop).choosePaths('folder')).toEqual([]);
    expect(showOpenDialog).toHaveBeenLastCalledWith(desktop.windows[0], {
      defaultPath: '/work/kettle',
      properties: ['openDirectory', 'multiSelections'],
    });
  });

  test('finds a dropped file and reveals one', async () => {
    const desktop = await start();
    const bridge = loadPage(desktop);
    expect(bridge.pathOf(new File([], 'notes.md'))).toBe('/dropped/notes.md');
    await bridge.reveal('/work/site.yml');
    expect(desktop.shell.showItemInFolder).toHaveBeenCalledWith(path.resolve('/work/site.yml'));
  });

  test('each command is delivered once, also across a reload', async () => {
    const desktop = await start();
    const before = await listen(desktop);
    chooseFromMenu(desktop, 'Search');
    before.stop();
    chooseFromMenu(desktop, 'Refresh');
    const after = await listen(desktop);
    expect(before.messages).toEqual([{ type: 'command', command: 'search' }]);
    expect(after.messages).toEqual([{ type: 'command', command: 'refresh' }]);
  });

  test('has the edit roles, and no key twice', async () => {
    const items = menuItems(await start());
    const keys = items.flatMap((item) => item.accelerator ?? []);
    expect(items).toContainEqual({ role: 'editMenu' });
    expect(keys).toEqual([...new Set(keys)]);
  });

  test('offers to copy selected text', async () => {
    const { windows, popup } = await start();
    windows[0]!.webContents.emit('context-menu', {}, { isEditable: false, selectionText: '' });
    windows[0]!.webContents.emit('context-menu', {}, { isEditable: false, selectionText: 'lid' });
    expect(popup.mock.calls).toEqual([[[{ role: 'copy' }]]]);
  });
});
