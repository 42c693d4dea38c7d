import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './project.mjs';

/** One in each format. What they leave out is compiled when it is needed. */
const SAMPLES = ['lantern.edge/CHANGELOG.rst', 'quillcache/CHANGELOG.md'];

/** Runs the commonest short commands, for launcher.ts to save what they compile. Each run adds to the last. */
export function saveBytecode(bin: string): void {
  const cwd = mkdtempSync(path.join(tmpdir(), 'relnotes-'));
  // V8 refuses bytecode that was made under other flags.
  const env = { ...process.env, NODE_OPTIONS: '', RELNOTES_HOME: cwd, RELNOTES_SAVE_BYTECODE: '1' };
  for (const sample of SAMPLES) {
    const file = path.join(ROOT, 'samples/library', sample);
    for (const args of [
      ['diff', file, '0.0.1'],
      ['show', file, 'latest', '--json'],
    ]) {
      spawnSync(process.execPath, [bin, ...args, '--offline'], { cwd, env, stdio: 'ignore' });
    }
  }
  rmSync(cwd, { recursive: true });
}
