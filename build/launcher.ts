#!/usr/bin/env node
/**
 * The `relnotes` bin. It runs the bundled cli/main.ts with the bytecode that the build has saved for each chunk, since
 * compiling is a third of a short command's time. Node 20 has no `module.enableCompileCache` to do that.
 */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Bytecode suits only the Node that made it. Any other finds none here, and compiles as usual. */
const BYTECODE = path.join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

const chunks = new Map<string, { script: Script; exports: object }>();

/** Asked for at every start, and used only to run git or the desktop app, or for a packed file, YAML or `&amp;`. */
const DEFERRED = /^node:(?:child_process|zlib)$|^\.\/deferred-/;

function load(name: string): unknown {
  if (!DEFERRED.test(name) || process.env.RELNOTES_SAVE_BYTECODE) return loadNow(name);
  // Each export is copied when it is first read, so that the proxy is not met again.
  const exports: Record<string | symbol, unknown> = Object.create(
    new Proxy({}, { get: (_, key) => (exports[key] = Reflect.get(loadNow(name), key)) }),
  );
  return exports;
}

function loadNow(name: string): object {
  if (!name.startsWith('./')) return require(name);
  const loaded = chunks.get(name);
  if (loaded) return loaded.exports;

  const filename = path.join(__dirname, name);
  const saved = path.join(BYTECODE, `${name}.bin`);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(saved) ? readFileSync(saved) : undefined });
  const chunk = { script, exports: {} };
  chunks.set(name, chunk);
  script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  return chunk.exports;
}

/** At exit, so that it includes every function that has run. */
function saveBytecode(): void {
  mkdirSync(BYTECODE, { recursive: true });
  for (const [name, { script }] of chunks) writeFileSync(path.join(BYTECODE, `${name}.bin`), script.createCachedData());
}

function compileLess(): void {
  // Node's own modules lose their bytecode once a flag has changed, so those that every command needs come first.
  for (const name of ['fs/promises', 'os', 'timers/promises']) require(`node:${name}`);
  void process.stdout;
  // V8 would compile each of the parsers' patterns twice, which is a quarter of a short command's time.
  setFlagsFromString('--regexp-tier-up-ticks=0');
  // Node 20 starts to optimise code that a short command is nearly done with, and waits for that at exit: a fifth of
  // the time for one version of a 1.4 MB changelog, on two cores. Later versions have no such flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');
}

compileLess();
if (process.env.RELNOTES_SAVE_BYTECODE) process.on('exit', saveBytecode);
load('./cli.js');
