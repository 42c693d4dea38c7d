import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '../engine/api.ts';
import { MESSAGES_WAITING, type Requests } from './channels.ts';

function ask<Name extends keyof Requests>(
  name: Name,
  ...args: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  return ipcRenderer.invoke(name, ...args);
}

const desktop: DesktopBridge = {
  choosePaths: (kind) => ask('choose-paths', kind),
  pathOf: (file) => webUtils.getPathForFile(file),
  reveal: (path) => ask('reveal', path),

  onMessage(listener) {
    async function deliver(): Promise<void> {
      for (const message of await ask('take-messages')) listener(message);
    }
    ipcRenderer.on(MESSAGES_WAITING, deliver);
    void deliver();
    return () => void ipcRenderer.removeListener(MESSAGES_WAITING, deliver);
  },
};

contextBridge.exposeInMainWorld('desktop', desktop);
