/** `npm start`: installs what is missing, builds, and becomes `relnotes` with the same arguments. */

import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureDependencies } from './dependencies.mjs';
import { attempt, fail, ROOT } from './project.mjs';

ensureDependencies();
if (!attempt(process.execPath, ['--import', 'tsx', 'build/bundle.ts'])) fail('Relnotes could not be built.');

// npm has moved to the checkout, but relative paths start from where the command was typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(path.join(ROOT, 'dist/node/relnotes.js')).href);
