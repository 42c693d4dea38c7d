import path from 'node:path';
import { app, dialog, ipcMain, shell } from 'electron';
import type { Requests } from './channels.ts';
import { APP_ORIGIN } from './scheme.ts';
import { showWindow, takeMessages } from './window.ts';

export function answerRequests(): void {
  // Electron's own default is the Downloads folder, every time.
  let lastFolder = app.getPath('home');

  answer('choose-paths', async (kind) => {
    const { filePaths } = await dialog.showOpenDialog(showWindow(), {
      defaultPath: lastFolder,
      properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'multiSelections'],
    });
    if (filePaths[0]) lastFolder = path.dirname(filePaths[0]);
    return filePaths;
  });
  answer('reveal', (file) => shell.showItemInFolder(path.resolve(file)));
  answer('take-messages', takeMessages);
}

/** The one place where the sender is checked. */
function answer<Name extends keyof Requests>(
  name: Name,
  respond: (...args: Parameters<Requests[Name]>) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>,
): void {
  ipcMain.handle(name, (event, ...args) => {
    if (event.senderFrame?.origin !== APP_ORIGIN) throw new Error(`Only the app's own page may ask for ${name}.`);
    return respond(...(args as Parameters<Requests[Name]>));
  });
}
