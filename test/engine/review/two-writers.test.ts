import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { damagedFiles } from '../../../engine/library/stored-file.ts';
import { readMarks } from '../../../engine/review/marks.ts';
import { tempFolder } from '../../support/folders.ts';

const ROUNDS = Number(process.env.RELNOTES_KILLS ?? 20) / 2;

/** Bundled, so that each of the many processes starts quickly. */
async function bundleWriter() {
  const outDir = tempFolder();
  await build({
    configFile: false,
    logLevel: 'silent',
    ssr: { noExternal: true },
    define: { __filename: '"writer"' },
    build: {
      ssr: path.join(import.meta.dirname, 'mark-writer.ts'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'writer.mjs', chunkFileNames: '[hash].mjs' } },
    },
  });
  return path.join(outDir, 'writer.mjs');
}

/** Returns the last number that the writer acknowledged. */
async function writeUntilKilled(writer: string, home: string, name: string, delay: number) {
  const child = spawn(process.execPath, [writer, home, name], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const closed = new Promise((resolve) => child.once('close', resolve));
  let acknowledged = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    acknowledged = Number(line);
    if (acknowledged === 1) setTimeout(() => child.kill('SIGKILL'), delay);
  }
  await closed;
  expect(child.killed).toBe(true);
  return acknowledged;
}

test('two writers that are killed at any moment lose nothing that was acknowledged', async () => {
  const writer = await bundleWriter();
  const home = tempFolder();
  for (let round = 0; round < ROUNDS; round++) {
    const names = [`left${round}`, `right${round}`];
    const counts = await Promise.all(
      names.map((name, at) => writeUntilKilled(writer, home, name, (round * 7 + at * 31) % 90)),
    );

    const notes = new Map(readMarks(home, 'acme').map(({ id, note }) => [id, Number(note)]));
    for (const [at, name] of names.entries()) {
      const numbers = Array.from({ length: counts[at]! }, (_, index) => index + 1);
      expect(numbers.map((number) => notes.get(`${name}-${number}`))).toEqual(numbers);
      expect(notes.get(name)).toBeGreaterThanOrEqual(counts[at]!);
    }
    expect(notes.has('shared')).toBe(true);
  }
  expect(damagedFiles(home)).toEqual([]);
});
