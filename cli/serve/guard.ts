import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { Handler } from '../../engine/handler/handler.ts';

/** At any port, since an SSH tunnel may end on another. Other names are refused: DNS can point them at loopback. */
const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

/** The start of every path that a server answers. */
export function secretBase(): string {
  return `/${randomBytes(16).toString('hex')}/`;
}

/** The API reads local files, so it answers only our own page: not other sites, nor other users of the machine. */
export function guarded(base: string, handler: Handler): Handler {
  return async (request) => {
    const url = new URL(request.url);
    const origin = request.headers.get('origin') ?? url.origin;
    const isOurs = LOOPBACK_NAMES.includes(url.hostname) && request.headers.get('host') === url.host;
    if (!isOurs || origin !== url.origin) return refusal('Relnotes answers only its own page, on loopback.');
    if (!startsWithSecret(`${url.pathname}/`, base)) return refusal('Open the full address that Relnotes printed.');
    if (url.pathname.length < base.length) return new Response(null, { status: 307, headers: { location: base } });
    return handler(request);
  };
}

function startsWithSecret(path: string, base: string): boolean {
  const expected = Buffer.from(base);
  const given = Buffer.from(path).subarray(0, expected.length);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function refusal(message: string): Response {
  return new Response(message, { status: 403 });
}
