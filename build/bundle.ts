/** `npm run build [-- --out FOLDER] [-- --only node|renderer]`. What it writes runs with no package but Electron. */

import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, type InlineConfig, type Rolldown } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { saveBytecode } from './bytecode.ts';
import { nodeConfig } from './node-bundles.ts';
import { licenceNotices } from './notices.ts';
import { fail, ROOT } from './project.mjs';

const { values: options } = parseArgs({ options: { out: { type: 'string' }, only: { type: 'string' } } });
const out = path.resolve(options.out ?? path.join(ROOT, 'dist'));

const OUTPUTS = ['node', 'renderer', 'samples', 'package.json', 'icon.png', 'LICENSE', 'THIRD-PARTY-NOTICES.txt'];
if (existsSync(out) && readdirSync(out).some((name) => !name.startsWith('.') && !OUTPUTS.includes(name))) {
  fail(`${out} holds files that are not from a build, and building replaces what is there. Choose another folder.`);
}

// Vite would otherwise follow the caller's setting, and bundle React's development build.
process.env.NODE_ENV = 'production';

const bundles = [
  ...(options.only === 'renderer' ? [] : await buildNode()),
  ...(options.only === 'node' ? [] : await buildRenderer()),
];
if (!options.only) writeFileSync(path.join(out, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(bundles));

async function buildRenderer(): Promise<Rolldown.RolldownOutput[]> {
  const outDir = emptied('renderer');
  return [await bundle({ configFile: path.join(ROOT, 'vite.config.ts'), build: { outDir, emptyOutDir: false } })];
}

async function buildNode(): Promise<Rolldown.RolldownOutput[]> {
  const outDir = emptied('node');
  const outputs = [
    await bundle(nodeConfig(outDir, { cli: 'cli/main.ts', 'electron-main': 'electron/main.ts' })),
    // Each on its own, so that it needs no chunk: one loads the chunks, and the other is sandboxed.
    await bundle(nodeConfig(outDir, { relnotes: 'build/launcher.ts' })),
    await bundle(nodeConfig(outDir, { preload: 'electron/preload.ts' })),
  ];
  chmodSync(path.join(outDir, 'relnotes.js'), 0o755);
  cpSync(path.join(ROOT, 'samples'), emptied('samples'), { recursive: true });
  cpSync(path.join(ROOT, 'LICENSE'), path.join(out, 'LICENSE'));
  cpSync(path.join(ROOT, 'build/icon.png'), path.join(out, 'icon.png'));
  writeAppManifest();
  saveBytecode(path.join(outDir, 'relnotes.js'));
  return outputs;
}

/** Makes the folder an Electron app of its own, with no dependencies for electron-builder to collect. */
function writeAppManifest(): void {
  const { name, productName, version, description, author, license } = manifest;
  const app = {
    name,
    productName,
    version,
    description,
    author,
    license,
    type: 'commonjs',
    main: 'node/electron-main.js',
  };
  writeFileSync(path.join(out, 'package.json'), `${JSON.stringify(app, null, 2)}\n`);
}

async function bundle(config: InlineConfig): Promise<Rolldown.RolldownOutput> {
  return (await build({ ...config, logLevel: 'warn' })) as Rolldown.RolldownOutput;
}

function emptied(part: string): string {
  const folder = path.join(out, part);
  rmSync(folder, { recursive: true, force: true });
  return folder;
}
