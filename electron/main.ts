import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { app, dialog, session } from 'electron';
import { createEngine } from '../engine/engine.ts';
import { createHandler } from '../engine/handler/handler.ts';
import { processSettings, type Settings } from '../engine/settings.ts';
import { messageOf } from '../parsers/errors.ts';
import { launchArguments, type Launch } from './launch-arguments.ts';
import { installMenu } from './menu.ts';
import { answerRequests } from './requests.ts';
import { restrictSession } from './restrictions.ts';
import { mountHandler, registerScheme } from './scheme.ts';
import { showWindow, tellPage } from './window.ts';

try {
  start(launchArguments());
} catch (error) {
  giveUp(error);
}

function start(launch: Launch): void {
  const settings = { ...processSettings(launch), cwd: app.getPath('home') };

  // The lock belongs to this folder, so there is one instance for each library.
  const userData = path.join(settings.home, 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock(launch)) return app.quit();

  registerScheme();
  const ready = app.whenReady().then(() => setUp(settings));
  const openOnceReady = (request: Partial<Launch>): void => void ready.then(() => open(request)).catch(giveUp);

  openOnceReady(launch);
  app.on('second-instance', (_event, _argv, _folder, request) => {
    openOnceReady(request as Launch);
    // On macOS, focusing a window does not make its app the active one.
    if (process.platform === 'darwin') app.focus({ steal: true });
  });
  app.on('activate', () => openOnceReady({}));
  app.on('open-file', (event, file) => {
    event.preventDefault();
    openOnceReady({ addresses: [file] });
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
}

function setUp(settings: Settings): void {
  restrictSession(session.defaultSession);
  mountHandler(createHandler(createEngine(settings), path.join(import.meta.dirname, '../renderer')));
  answerRequests();
  installMenu();
  // Linux has no defaults for these.
  app.setAboutPanelOptions({ applicationName: 'Relnotes', applicationVersion: app.getVersion() });
}

function open({ addresses = [], show }: Partial<Launch>): void {
  showWindow(show);
  if (addresses.length > 0) tellPage({ type: 'open', addresses });
}

function giveUp(error: unknown): void {
  dialog.showErrorBox('Relnotes cannot start', messageOf(error));
  app.exit(1);
}
