import type { Engine } from '../engine.ts';
import { answerCall } from './calls.ts';
import { staticFile } from './static-files.ts';

export type Handler = (request: Request) => Promise<Response>;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const SAFETY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  // Under `serve` the page's URL holds the secret, and changelogs link to other sites.
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
  'cache-control': 'no-store',
};

/**
 * The API and the built renderer as one function, which both hosts mount. It trusts its caller: the host decides who
 * may ask, and passes on only requests whose path starts with `base`.
 */
export function createHandler(engine: Engine, rendererFolder: string, base = '/'): Handler {
  async function route(request: Request): Promise<Response> {
    const path = new URL(request.url).pathname.slice(base.length);
    const isCall = path.startsWith('api/');
    const allow = isCall ? 'POST' : 'GET';
    if (request.method !== allow) return new Response(`Use ${allow}.`, { status: 405, headers: { allow } });
    return isCall ? answerCall(engine, path.slice('api/'.length), request) : staticFile(rendererFolder, path);
  }

  return async (request) => {
    const response = await route(request);
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.headers.set(name, value);
    return response;
  };
}
