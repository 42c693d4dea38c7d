/** One request and its reply, within limits of time and size. No redirect is followed and nothing is retried. */

import { fetch, type Response } from 'undici';
import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import { plural } from '../../parsers/wording.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { dispatcherFor } from './dispatcher.ts';
import { connectionFailure, shown, TimeoutError, type Reply } from './failures.ts';
import { startWatchdog } from './watchdog.ts';

export type HttpContext = Task & { settings: Settings };

interface Exchange {
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  form?: Record<string, string>;
  /** How long the server may take to start its reply, where that is longer than usual. */
  patience?: number;
  checksCertificates: boolean;
}

const TIMEOUT_SECONDS = 4;
/** A reply that brings less than this within the timeout is dripping. */
const PROGRESS_BYTES = 32 * 1024;
/** Compressed data of no stated length gets this long, as it too might have no end. */
const UNSIZED_MS = 60_000;
/** Of a reply that is no success, only the start is of use. */
const ERROR_BYTES = 1024;

export async function exchange(request: Exchange, context: HttpContext): Promise<Reply> {
  const { url, headers, form } = request;
  const { env, offline } = context.settings;
  if (offline) throw new RelnotesError('offline', `${shown(url)} cannot be fetched: Relnotes is working offline.`);
  const dispatcher = dispatcherFor(env, request.checksCertificates);
  const chosen = Number(env.RELNOTES_HTTP_TIMEOUT);
  const timeout = chosen > 0 ? chosen : TIMEOUT_SECONDS;
  const patience = chosen > 0 ? chosen : (request.patience ?? timeout);
  const watchdog = startWatchdog(patience);
  let response: Response | undefined;
  try {
    response = await fetch(url, {
      method: form ? 'POST' : 'GET',
      body: form && new URLSearchParams(form),
      headers: { 'user-agent': 'relnotes', ...headers },
      redirect: 'manual',
      dispatcher,
      signal: AbortSignal.any(context.signal ? [watchdog.signal, context.signal] : [watchdog.signal]),
    });
    if (patience > timeout) watchdog.extend(timeout);
    const body = await readBody(url, response, context, () => watchdog.extend(timeout));
    return { url, status: response.status, headers: response.headers, body };
  } catch (error) {
    context.signal?.throwIfAborted();
    if (error instanceof RelnotesError) throw error;
    if (!watchdog.signal.aborted) throw connectionFailure(url, error);
    const what = response ? 'its reply is too slow, or never ends' : `no answer came in ${plural(patience, 'second')}`;
    const advice = 'RELNOTES_HTTP_TIMEOUT sets the seconds to wait.';
    throw new TimeoutError('network', `${shown(url)} could not be fetched: ${what}. ${advice}`);
  } finally {
    watchdog.stop();
  }
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

async function readBody(url: URL, response: Response, task: Task, giveMoreTime: () => void): Promise<Buffer> {
  const isEncoded = response.headers.has('content-encoding');
  const total = isEncoded ? 0 : Number(response.headers.get('content-length'));
  const chunks: Uint8Array[] = [];
  let done = 0;
  let credited = 0;
  const started = performance.now();
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    done += chunk.length;
    if (!response.ok && done >= ERROR_BYTES) break;
    const isArchive = isGzip(chunks[0] ?? chunk);
    if (response.ok) checkSize(url, Math.max(done, total), isArchive);
    // Plain text of no stated length gets no more time, as it cannot be told from a stream that has no end.
    const mayGoOn = total > 0 || ((isEncoded || isArchive) && performance.now() - started < UNSIZED_MS);
    if (mayGoOn && done - credited >= PROGRESS_BYTES) {
      credited = done;
      giveMoreTime();
      task.report?.({ message: `Downloading ${url.pathname.split('/').at(-1)}`, done, total: total || undefined });
    }
  }
  return Buffer.concat(chunks);
}

function checkSize(url: URL, bytes: number, isArchive: boolean): void {
  const [limit, what] = isArchive ? [LIMITS.archiveBytes, 'an archive'] : [LIMITS.fileBytes, 'a file'];
  if (bytes <= limit) return;
  throw new RelnotesError('too-large', `${shown(url)} is over the limit of ${limit / MEGABYTE} MB for ${what}.`);
}
