import path from 'node:path';
import { expect, test } from 'vitest';
import { binaryPath } from '../../cli/desktop/electron.ts';
import { tempFolder } from '../support/folders.ts';

test.each(['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron'])(
  'an override folder may hold %s',
  (file) => {
    const folder = tempFolder({ [file]: '' });
    expect(binaryPath({ ELECTRON_OVERRIDE_DIST_PATH: folder })).toBe(path.join(folder, file));
  },
);
