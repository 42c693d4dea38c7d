import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const NOTES = {
  'CHANGELOG.md':
    '# Changelog\n\n## 2.0.0 - 2024-02-01\n\n### Removed\n\n- `pot`: drop the lid.\n\n## 1.0.0\n\n- Start.\n',
  'CHANGELOG.rst': 'v2.0.0\n======\n\nBugfixes\n--------\n\n- pot - fix ``lid``.\n\nv1.0.0\n======\n\n- Start.\n',
};

/** Runs the commonest short command, for launcher.ts to save what that compiles. Each run adds to the last. */
export function saveBytecode(bin: string): void {
  const cwd = mkdtempSync(path.join(tmpdir(), 'relnotes-'));
  // V8 refuses bytecode that was made under other flags.
  const env = { ...process.env, NODE_OPTIONS: '', RELNOTES_HOME: cwd, RELNOTES_SAVE_BYTECODE: '1' };
  for (const [file, text] of Object.entries(NOTES)) {
    writeFileSync(path.join(cwd, file), text);
    spawnSync(process.execPath, [bin, 'diff', file, '1.0.0', '--offline'], { cwd, env, stdio: 'ignore' });
  }
  rmSync(cwd, { recursive: true });
}
