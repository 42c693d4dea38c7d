import { Menu, type MenuItemConstructorOptions as MenuItem } from 'electron';
import type { MenuCommand } from '../engine/api.ts';
import { tellPage } from './window.ts';

const SEPARATOR: MenuItem = { type: 'separator' };

export function installMenu(): void {
  const isMac = process.platform === 'darwin';
  const file: MenuItem[] = [
    command('open-file', 'Open File…', 'CmdOrCtrl+O'),
    command('open-folder', 'Open Folder…', 'CmdOrCtrl+Shift+O'),
    command('open-address', 'Open Address…', 'CmdOrCtrl+L'),
    command('open-project', 'Check a Project…', 'CmdOrCtrl+Shift+P'),
    SEPARATOR,
    command('refresh', 'Refresh', 'CmdOrCtrl+R'),
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: MenuItem[] = [
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    SEPARATOR,
    { role: 'togglefullscreen' },
    SEPARATOR,
    { role: 'forceReload', label: 'Reload Window' },
    { role: 'toggleDevTools' },
  ];
  const go: MenuItem[] = [
    command('back', 'Back', isMac ? 'Cmd+[' : 'Alt+Left'),
    command('forward', 'Forward', isMac ? 'Cmd+]' : 'Alt+Right'),
    SEPARATOR,
    command('search', 'Search', 'CmdOrCtrl+F'),
    command('command-menu', 'Command Menu', 'CmdOrCtrl+K'),
  ];
  const help: MenuItem[] = [
    command('shortcuts', 'Keyboard Shortcuts', 'CmdOrCtrl+/'),
    { role: 'about', visible: !isMac },
  ];

  const menus: MenuItem[] = [
    { label: '&File', submenu: file },
    // On macOS the copy and paste keys work only through these roles.
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Go', submenu: go },
    { role: 'windowMenu' },
    { role: 'help', submenu: help },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}

function command(name: MenuCommand, label: string, accelerator: string): MenuItem {
  return { label, accelerator, click: () => tellPage({ type: 'command', command: name }) };
}
