import { once } from 'node:events';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Added } from '../../engine/api.ts';
import type { Engine } from '../../engine/engine.ts';
import { decodeText } from '../../engine/text-file.ts';
import { startServer } from './server.ts';

/** Adds sources before any interface opens, so that a wrong one is reported where it was typed. */
export async function addSources(engine: Engine, sources: string[]): Promise<Added> {
  const results: Added[] = [];
  for (const address of sources) {
    const input = address === '-' ? { text: decodeText(await buffer(process.stdin), 'Standard input') } : { address };
    results.push(await engine.call('add', input));
  }
  return { sources: results.flatMap((each) => each.sources), skipped: results.flatMap((each) => each.skipped) };
}

/** Serves the interface until the process is stopped. It opens on the first source that was added. */
export async function serveInterface(engine: Engine, added: Added, port: number | undefined): Promise<void> {
  const { server, address } = await startServer(engine, path.join(import.meta.dirname, '../renderer'), port);
  const [first] = added.sources;
  console.log(`${address}${first ? `#/source/${encodeURIComponent(first.id)}` : ''}`);
  console.error('Open this address in a browser, and keep it to yourself: it can read your files. Ctrl+C stops.');
  await once(server, 'close');
}
