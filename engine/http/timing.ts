/** How long to wait for a server, and when to try again. The defaults follow ansible-galaxy. */

import type { NetworkTiming, Settings } from '../settings.ts';
import { TimeoutError, TransientError } from './failures.ts';

const DEFAULTS: NetworkTiming = { timeout: 60, backoff: 0.5, maxWait: 120 };
const MAX_RETRIES = 6;
/** Each of these has already cost a whole timeout. */
const MAX_TIMEOUT_RETRIES = 2;
/** A timer holds no more than 24 days. */
const MAX_TIMEOUT = 24 * 3600;

/** `configured` is the timeout that the user has given this service in another tool's settings. */
export function timingOf({ env, timing }: Settings, configured?: number): NetworkTiming {
  const chosen = [Number(env.RELNOTES_HTTP_TIMEOUT), configured ?? NaN].find((seconds) => seconds > 0);
  return { ...DEFAULTS, ...timing, ...(chosen && { timeout: Math.min(chosen, MAX_TIMEOUT) }) };
}

/** In seconds, given the pauses so far. Undefined where another try is of no use. */
export function retryPause(error: unknown, pauses: number[], { backoff, maxWait }: NetworkTiming): number | undefined {
  if (!(error instanceof TransientError)) return undefined;
  if (pauses.length >= (error instanceof TimeoutError ? MAX_TIMEOUT_RETRIES : MAX_RETRIES)) return undefined;
  // The jitter keeps parallel requests from coming back together.
  const pause = Math.max(error.waitSeconds, backoff * 2 ** pauses.length * (0.5 + Math.random() / 2));
  return pauses.reduce((sum, each) => sum + each, pause) <= maxWait ? pause : undefined;
}
