import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Engine } from '../../engine/engine.ts';
import { createHandler } from '../../engine/handler/handler.ts';
import { systemCode } from '../../engine/text-file.ts';
import { messageOf, RelnotesError } from '../../parsers/errors.ts';
import { guarded, secretBase } from './guard.ts';

export const LOOPBACK = '127.0.0.1';

export function guardedListener(engine: Engine, rendererFolder: string, base: string): RequestListener {
  const handler = guarded(base, createHandler(engine, rendererFolder, base));
  return getRequestListener(handler);
}

/** Listens on loopback, on a free port unless one is given. `address` holds the secret. */
export async function startServer(
  engine: Engine,
  rendererFolder: string,
  port = 0,
): Promise<{ server: Server; address: string }> {
  const base = secretBase();
  const server = createServer(guardedListener(engine, rendererFolder, base));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const reason = systemCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new RelnotesError('usage', `Port ${port} ${reason}. Give another with --port, or none for a free one.`);
  }
  return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}` };
}
