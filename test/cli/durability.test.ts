/** Real processes that are killed, run together, or run out of room while they write. */

import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { openLibrary } from '../../engine/library/library.ts';
import { sourceMarks } from '../../engine/review/source-marks.ts';
import type { Settings } from '../../engine/settings.ts';
import { apiClient } from '../support/api-client.ts';
import { built } from '../support/built.ts';
import { writeFiles } from '../support/folders.ts';
import { KETTLE, kettleEngine, kettleSettings, withRelease } from '../support/kettle.ts';
import { processOptions, startRelnotes } from '../support/relnotes.ts';

const KILLS_EACH = 100;
/** With this, a write past the shell's limit on file size fails as on a full disk, and does not end the process. */
const IGNORE_SIZE_SIGNAL = `data:text/javascript,process.on('SIGXFSZ', () => {})`;

/** Writes until it is killed, again and again. Returns what was acknowledged. */
async function killedWriter(name: string, settings: Settings, seed: number) {
  const acknowledged = { sources: [] as string[], marks: [] as string[], lastNote: 0 };
  let count = 0;
  for (const delay of fc.sample(fc.nat(30), { seed, numRuns: KILLS_EACH, unbiased: true })) {
    const server = await startRelnotes(['serve', '--offline'], { settings });
    const call = apiClient(await server.address());
    const mark = (id: string, note: string) =>
      call('mark', { target: { source: 'kettle', id, version: '1.0.0', text: id }, status: 'done', note });
    const writes = [
      async () => {
        const { sources } = await call('add', { text: `## 1.0.0\n- Entry ${++count} of ${name}.\n` });
        acknowledged.sources.push(sources[0]!.id);
      },
      async () => {
        const id = `${name}-${++count}`;
        await mark(id, '');
        acknowledged.marks.push(id);
      },
      async () => {
        const note = ++count;
        await mark(name, String(note));
        acknowledged.lastNote = note;
      },
      () => mark('shared', name),
      () => call('add', { addresses: ['kettle'] }),
    ];

    await writes[delay % writes.length]!();
    const writing = Promise.allSettled(
      writes.map(async (write) => {
        for (;;) await write();
      }),
    );
    await setTimeout(delay);
    server.child.kill('SIGKILL');
    await server.finished;
    // A cut connection is a TypeError. A refused write would be a plain Error.
    expect(await writing).toMatchObject(writes.map(() => ({ reason: { name: 'TypeError' } })));
  }
  return acknowledged;
}

test('two writers that are killed 200 times lose nothing that was acknowledged', { timeout: 900_000 }, async () => {
  const settings = kettleSettings();
  const names = ['first', 'second'];
  const writers = await Promise.all(names.map((name, index) => killedWriter(name, settings, index + 1)));

  const engine = createEngine(settings);
  const { sources } = await engine.call('library', {});
  for (const { id } of sources) expect((await engine.call('source', { source: id })).versions).not.toEqual([]);
  const { marks } = sourceMarks(settings.home, await openLibrary(settings).open('kettle'));
  const notes = new Map([...marks].map(([id, { note }]) => [id, note]));
  for (const [index, writer] of writers.entries()) {
    expect(writer.sources.length).toBeGreaterThan(0);
    expect(sources.map(({ id }) => id)).toEqual(expect.arrayContaining(writer.sources));
    expect([...notes.keys()]).toEqual(expect.arrayContaining(writer.marks));
    expect(Number(notes.get(names[index]!))).toBeGreaterThanOrEqual(writer.lastNote);
  }
  expect(names).toContain(notes.get('shared'));
  expect((await engine.call('library', {})).damaged).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a write that runs out of room is reported, and keeps the good copy',
  async () => {
    const { settings, source } = await kettleEngine();
    writeFiles(settings.cwd, { 'kettle/CHANGELOG.md': withRelease(KETTLE, '2.2.0') + '- More.\n'.repeat(1000) });
    const command = [
      process.execPath,
      '--import',
      IGNORE_SIZE_SIGNAL,
      path.join(await built('node'), 'node/relnotes.js'),
      'refresh',
      source,
    ];
    const { cwd, env } = processOptions({ settings });
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 2 && exec "$@"', 'sh', ...command], { cwd, env });
    expect({ status, stderr: String(stderr) }).toEqual({
      status: 2,
      stderr: expect.stringContaining('cannot be written'),
    });

    writeFiles(settings.cwd, { 'kettle/CHANGELOG.md': '' });
    expect(await createEngine(settings).call('source', { source })).toMatchObject({ newest: '2.1.0', entryCount: 7 });
  },
);
