/** Installs what is missing: the dependencies and, with `--chromium`, a browser. */

import { ensureChromium } from './chromium.mjs';
import { ensureDependencies } from './dependencies.mjs';

ensureDependencies();
if (process.argv.includes('--chromium')) await ensureChromium();
