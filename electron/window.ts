import path from 'node:path';
import { BrowserWindow, Menu, nativeTheme, type ContextMenuParams } from 'electron';
import type { DesktopMessage } from '../engine/api.ts';
import { MESSAGES_WAITING } from './channels.ts';
import { restrictNavigation } from './restrictions.ts';
import { APP_ORIGIN } from './scheme.ts';

const waiting: DesktopMessage[] = [];

/** Brings up the one window, on the timeline of `source` where that is given. On macOS the app outlives its window. */
export function showWindow(source?: string): BrowserWindow {
  const [existing] = BrowserWindow.getAllWindows();
  const window = existing ?? createWindow();
  if (!existing || source) {
    window.loadURL(`${APP_ORIGIN}/${source ? `#/source/${encodeURIComponent(source)}` : ''}`).catch(console.error);
  }
  if (window.isMinimized()) window.restore();
  window.focus();
  return window;
}

export function tellPage(message: DesktopMessage): void {
  waiting.push(message);
  showWindow().webContents.send(MESSAGES_WAITING);
}

export function takeMessages(): DesktopMessage[] {
  return waiting.splice(0);
}

function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    name: 'main',
    windowStatePersistence: true,
    width: 1280,
    height: 840,
    minWidth: 720,
    minHeight: 480,
    title: 'Relnotes',
    icon: path.join(import.meta.dirname, '../icon.png'),
    // Seen until the page is rendered.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      preload: path.join(import.meta.dirname, 'preload.js'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  restrictNavigation(window.webContents);
  window.webContents.on('preload-error', (_event, _file, error) => console.error(error));
  window.webContents.on('context-menu', (_event, target) => showEditMenu(window, target));
  return window;
}

function showEditMenu(window: BrowserWindow, { isEditable, selectionText }: ContextMenuParams): void {
  if (!isEditable && !selectionText) return;
  const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
  Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
}
