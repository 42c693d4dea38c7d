/** What `relnotes` and `relnotes serve` share. */

import { once } from 'node:events';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Added } from '../../engine/api.ts';
import type { Engine } from '../../engine/engine.ts';
import { skippedNotices } from '../../parsers/wording.ts';
import { isPiped, readPiped } from '../piped-input.ts';
import { printNotices, printText } from '../terminal/print.ts';
import { terminalTask } from '../terminal/progress.ts';
import { startServer } from './server.ts';

export interface Opening {
  /** The id of the source to open on. */
  source: string | undefined;
  notices: string[];
}

/** Adds sources before any interface opens, so that a wrong one is reported where it was typed. */
export async function addSources(engine: Engine, typed: string[]): Promise<Opening> {
  const results: Added[] = [];
  for (const address of typed) {
    const input = isPiped(address) ? { text: await readPiped(address) } : { addresses: [address] };
    results.push(await engine.call('add', input, terminalTask()));
  }
  return {
    source: results.flatMap((added) => added.sources)[0]?.id,
    notices: skippedNotices(results.flatMap((added) => added.skipped)),
  };
}

/** Serves the interface until the process is stopped. The address is printed first, for scripts to read. */
export async function serveInterface(engine: Engine, { source, notices }: Opening, port?: number): Promise<void> {
  const { server, address } = await startServer(engine, path.join(import.meta.dirname, '../renderer'), port);
  printText(`${address}${source ? `#/source/${encodeURIComponent(source)}` : ''}\n`);
  printNotices([
    ...notices,
    'Open that address in a browser. Keep it private, as it can read your files. Ctrl+C stops.',
  ]);
  // V8 would let garbage pile up to several times the library's size on a machine with much memory.
  setFlagsFromString('--heap-growing-percent=20');
  await once(server, 'close');
}
