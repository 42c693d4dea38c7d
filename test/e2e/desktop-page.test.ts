/** The built main process, preload and renderer together: the page in real Chromium, and the stand-in between them. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { expect, onTestFinished, test } from 'vitest';
import { MESSAGES_WAITING } from '../../electron/channels.ts';
import { chooseFromMenu, launch, ORIGIN, preloadScript } from '../electron/launch.ts';
import { openPage } from '../support/app.ts';
import { built } from '../support/built.ts';
import { tempFolder } from '../support/folders.ts';

const SANDBOX = `
  const listeners = (window.ipcListeners = new Set());
  const require = () => ({
    contextBridge: { exposeInMainWorld: (name, value) => (window[name] = value) },
    ipcRenderer: {
      invoke: (...args) => window.ipcInvoke(...args),
      on: (_channel, listener) => listeners.add(listener),
      removeListener: (_channel, listener) => listeners.delete(listener),
    },
  });`;

async function openDesktop(args: string[]) {
  const desktop = await launch(await built('node', 'renderer'), { args });
  const forward = ({ url, method, body, signal }: Request) =>
    desktop.fetch(ORIGIN + new URL(url).pathname, { method, body, signal, duplex: 'half' } as RequestInit);
  const server = createServer(getRequestListener(forward, { overrideGlobalObjects: false }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const page = await openPage('about:blank');
  await page.exposeFunction('ipcInvoke', desktop.invoke.bind(null, ORIGIN));
  await page.addInitScript(`{${SANDBOX}\n${preloadScript(desktop)}}`);
  desktop.windows[0]!.page.on(MESSAGES_WAITING, () => page.evaluate('ipcListeners.forEach((listener) => listener())'));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return { desktop, page };
}

test('opens the file that it was started with, then the one chosen in the native dialog', async () => {
  const folder = tempFolder({
    'kettle/CHANGELOG.md': '## 1.0.0\n\n- Boil water.\n',
    'toaster/CHANGELOG.md': '## 2.0.0\n\n- Brown bread.\n',
  });
  const { desktop, page } = await openDesktop([path.join(folder, 'kettle/CHANGELOG.md')]);
  await page.getByText('Boil water.').waitFor();

  desktop.dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [path.join(folder, 'toaster/CHANGELOG.md')] });
  chooseFromMenu(desktop, 'Open File…');
  await page.getByText('Brown bread.').waitFor();
  expect(desktop.dialog.showOpenDialog).toHaveBeenCalledOnce();

  chooseFromMenu(desktop, 'Back');
  await page.getByText('Boil water.').waitFor();
  chooseFromMenu(desktop, 'Keyboard Shortcuts');
  await page.getByRole('dialog', { name: /shortcuts/i }).waitFor();
});
