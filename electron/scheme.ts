import { protocol } from 'electron';
import type { Handler } from '../engine/handler/handler.ts';

const SCHEME = 'app';
export const APP_ORIGIN = `${SCHEME}://relnotes`;

/** By its text, because Node gives `null` as the origin of a scheme that it does not know. */
export function isAppUrl(url: string): boolean {
  return url.startsWith(`${APP_ORIGIN}/`);
}

/** Works only once, before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

export function mountHandler(handler: Handler): void {
  protocol.handle(SCHEME, (request: Request & { initiatorOrigin?: string }) => {
    // A load that the app itself starts has no initiator.
    const isOurs = isAppUrl(request.url) && (request.initiatorOrigin ?? APP_ORIGIN) === APP_ORIGIN;
    return isOurs ? handler(request) : new Response(null, { status: 403 });
  });
}
