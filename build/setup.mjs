/** Installs what is missing: the dependencies and, with `--chromium`, a browser. */

import { ensureChromium } from './chromium.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { fail } from './project.mjs';

// npm would link the global package to a temporary clone, delete the clone, and report success.
const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: global, npm_config_install_links: copies } = process.env;
if (gitUrl && global === 'true' && copies !== 'true') fail('To install globally from a git URL, add --install-links.');

ensureDependencies();
if (process.argv.includes('--chromium')) await ensureChromium();
