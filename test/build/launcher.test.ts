import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { built } from '../support/built.ts';
import { tempFolder } from '../support/folders.ts';
import { processOptions, startForTest } from '../support/relnotes.ts';
import { NOTES } from './main-job.ts';

test('gives the same result with its bytecode, with bytecode that V8 refuses, and with none', async () => {
  const dist = await built('node');
  const copy = tempFolder();
  for (const part of ['node', 'package.json'])
    cpSync(path.join(dist, part), path.join(copy, part), { recursive: true });
  const bytecode = path.join(copy, 'node', `bytecode-${process.version}-${process.platform}-${process.arch}`);
  const args = [path.join(copy, 'node/relnotes.js'), 'diff', '-', '1.0.0'];
  const diff = (...flags: string[]) => startForTest([...flags, ...args], processOptions({ input: NOTES })).finished;

  const expected = await diff();
  expect(expected).toMatchObject({ status: 0, stdout: expect.stringContaining('spout') });
  expect(readdirSync(bytecode)).toContain('cli.js.bin');

  expect(await diff('--max-old-space-size=512')).toEqual(expected);
  writeFileSync(path.join(bytecode, 'cli.js.bin'), 'cut short');
  expect(await diff()).toEqual(expected);
  rmSync(bytecode, { recursive: true });
  expect(await diff()).toEqual(expected);
});
