/** Loopback servers that last until the running test ends. The fake services are built on `startServer`. */

import { createHash } from 'node:crypto';
import http, { type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Files } from './folders.ts';

export interface Received {
  url: URL;
  /** Decoded. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Set once it has been answered. */
  status?: number;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  /** Anything but text or bytes is sent as JSON. */
  body?: unknown;
}

/** Undefined is a 404. A function takes over the response. */
type Outcome = Answer | ((response: ServerResponse) => void) | undefined;
type Handler = (request: Received) => Outcome;

export const signInPage: Answer = {
  headers: { 'content-type': 'text/html' },
  body: '<!DOCTYPE html><html><body><h1>Sign in</h1><input type="password"><p>Version 9.1.0</p></body></html>',
};

export const redirect = (location: string, status = 302): Answer => ({ status, headers: { location } });

export const tooManyRequests: Answer = { status: 429, headers: { 'retry-after': '600' }, body: 'Slow down' };

/** Starts a reply and cuts the connection in the middle of it. */
export function droppedConnection(response: ServerResponse) {
  response.writeHead(200, { 'content-length': '1000' });
  response.write('## 1.0.0\n', () => response.destroy());
}

/** A 200 gets an ETag, and a request that has it gets a 304. */
export async function startServer(handler: Handler, tls?: https.ServerOptions) {
  const requests: Received[] = [];
  const faults: { match: string; outcome: Outcome; times: number }[] = [];
  const server = tls ? https.createServer(tls) : http.createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const origin = `${tls ? 'https' : 'http'}://${host}`;

  server.on('request', async (message: http.IncomingMessage, response: ServerResponse) => {
    const url = new URL(message.url!, origin);
    const { headers } = message;
    const request: Received = { url, path: decodeURIComponent(url.pathname), headers, body: await text(message) };
    requests.push(request);
    const fault = faults.find(({ match, times }) => times > 0 && decodeURIComponent(url.href).includes(match));
    if (fault) fault.times--;
    const outcome = fault ? fault.outcome : handler(request);
    if (typeof outcome === 'function') outcome(response);
    else send(outcome ?? { status: 404, body: { message: 'Not Found' } }, request, response);
  });

  async function stop() {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  onTestFinished(stop);

  return {
    url: origin,
    host,
    requests,
    stop,
    /** Answers the requests whose URL holds `match` with this, in place of the handler. */
    fail: (match: string, outcome: Outcome, times = Infinity) => void faults.push({ match, outcome, times }),
    /** The different `Authorization` headers received. */
    authorizations: () => [...new Set(requests.flatMap(({ headers }) => headers.authorization ?? []))],
  };
}

/** Serves `files` by path, with no leading slash. Later changes to the object are served too. */
export function startFileServer(files: Files) {
  return startServer(({ path }) => (Object.hasOwn(files, path.slice(1)) ? { body: files[path.slice(1)] } : undefined));
}

function send({ status = 200, headers, body = '' }: Answer, request: Received, response: ServerResponse) {
  const isJson = typeof body !== 'string' && !(body instanceof Uint8Array);
  const bytes = Buffer.from(isJson ? JSON.stringify(body) : body);
  const etag = `"${createHash('sha1').update(bytes).digest('hex')}"`;
  request.status = status === 200 && request.headers['if-none-match'] === etag ? 304 : status;
  response.statusCode = request.status;
  response.setHeader('content-type', isJson ? 'application/json' : 'text/plain');
  if (status === 200) response.setHeader('etag', etag);
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  response.end(request.status === 304 ? undefined : bytes);
}
