/**
 * What went wrong with a request, in words. A message never holds a query, a header or the server's own text,
 * since any of them may repeat a secret.
 */

import { STATUS_CODES } from 'node:http';
import { RelnotesError } from '../../parsers/errors.ts';
import { plural } from '../../parsers/wording.ts';
import { systemCode } from '../text-file.ts';

export interface Reply {
  /** Where it came from, after any redirects. */
  url: URL;
  status: number;
  headers: { get(name: string): string | null };
  body: Buffer;
}

/** A failure that may not happen again. */
export class TransientError extends RelnotesError {
  /** How long the server asks us to stay away. */
  waitSeconds = 0;
}

export class TimeoutError extends TransientError {}

/** Not Implemented and HTTP Version Not Supported. */
const PERMANENT_SERVER_ERRORS = new Set([501, 505]);
const TIMED_OUT = /^(?:ETIMEDOUT|UND_ERR_(?:CONNECT|HEADERS|BODY)_TIMEOUT)$/;
const DROPPED = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|HPE_INVALID_EOF_STATE)$/;
const MAX_WAIT_SECONDS = 7 * 24 * 3600;

export function shown(url: URL): string {
  return url.origin + url.pathname;
}

export function hasCode(error: unknown, ...codes: RelnotesError['code'][]): error is RelnotesError {
  return error instanceof RelnotesError && codes.includes(error.code);
}

/** `advice` says how to give this service a token. It follows a rate limit only where a token would lift that. */
export function statusFailure(url: URL, reply: Reply, advice = '', tokenLiftsLimit = false): RelnotesError {
  const { status } = reply;
  const answer = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const wait = requestedWait(reply);
  if (status === 429 || (status === 403 && wait !== undefined)) {
    const message = `${url.host} is limiting requests. Try again ${whenToRetry(wait ?? 60)}. ${tokenLiftsLimit ? advice : ''}`;
    return Object.assign(new TransientError('rate-limited', message.trim()), { waitSeconds: wait ?? 0 });
  }
  if (status === 401 || status === 403) {
    return new RelnotesError('denied', `Access to ${shown(url)} was refused (${answer}). ${advice}`.trim());
  }
  if (status === 404 || status === 410)
    return new RelnotesError('not-found', `${shown(url)} was not found (${answer}).`);
  const message = `${shown(url)} could not be fetched: the server answered ${answer}.`;
  const isTransient = status === 408 || (status >= 500 && !PERMANENT_SERVER_ERRORS.has(status));
  if (!isTransient) return new RelnotesError('network', message);
  return Object.assign(new TransientError('network', message), { waitSeconds: wait ?? 0 });
}

/** In seconds. Undefined where nothing in the reply speaks of a limit. */
function requestedWait({ status, headers, body }: Reply): number | undefined {
  const now = Date.now() / 1000;
  const retryAfter = headers.get('retry-after') ?? '';
  const waits = [/^\d+$/.test(retryAfter) ? Number(retryAfter) : Date.parse(retryAfter) / 1000 - now];
  for (const prefix of ['x-ratelimit', 'ratelimit']) {
    if (headers.get(`${prefix}-remaining`) === '0') waits.push(Number(headers.get(`${prefix}-reset`) ?? NaN) - now);
  }
  if (status === 403 && /rate limit/i.test(body.toString('utf8', 0, 1000))) waits.push(60);
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.min(Math.max(wait, 0), MAX_WAIT_SECONDS);
}

function whenToRetry(seconds: number): string {
  if (seconds < 60) return `in ${plural(Math.max(1, Math.ceil(seconds)), 'second')}`;
  const minutes = Math.ceil(seconds / 60);
  const time = new Date(Date.now() + minutes * 60_000).toTimeString().slice(0, 5);
  return `in ${plural(minutes, 'minute')}, at ${time}`;
}

export function connectionFailure(url: URL, error: unknown, timeout: number): RelnotesError {
  const code = String(systemCode(rootCause(error)) ?? '');
  const start = `${shown(url)} could not be fetched:`;
  if (TIMED_OUT.test(code)) {
    const advice = 'RELNOTES_HTTP_TIMEOUT sets the seconds to wait.';
    return new TimeoutError('network', `${start} the server was silent for ${plural(timeout, 'second')}. ${advice}`);
  }
  if (DROPPED.test(code)) return new TransientError('network', `${start} the connection was dropped.`);
  return new RelnotesError('network', `${start} ${causeOf(code, url)}`);
}

/** `fetch` wraps a cause once, and a proxy's refusal twice. */
function rootCause(error: unknown): unknown {
  const unwrap = (wrapper: unknown): unknown => (wrapper instanceof Error && wrapper.cause) || wrapper;
  return unwrap(unwrap(error));
}

function causeOf(code: string, url: URL): string {
  if (code === 'ECONNREFUSED') return 'the connection was refused.';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return `${url.hostname} was not found. Check the address, your connection and any proxy setting.`;
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return `its certificate is not trusted (${code}). SSL_CERT_FILE names a file of further authorities.`;
  }
  if (code === 'UND_ERR_ABORTED') return 'the proxy refused the connection. It may need a login in its address.';
  if (code.startsWith('Z_')) return 'its compressed reply is damaged.';
  return `the connection failed${code ? ` (${code})` : ''}. Check the address and any proxy setting.`;
}
