/** One request and its reply, within limits of time and size. No redirect is followed and nothing is retried. */

import { fetch, type Response } from 'undici';
import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { dispatcherFor, type ConnectionOptions } from './dispatcher.ts';
import { connectionFailure, shown, type Reply } from './failures.ts';

export type HttpContext = Task & { settings: Settings };

interface Exchange extends ConnectionOptions {
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  form?: Record<string, string>;
}

/** Measured over two timeouts, so that a pause which is allowed does not count as a slow reply. */
const MIN_BYTES_PER_SECOND = 1024;
const PROGRESS_BYTES = 32 * 1024;
/** Of a reply that is no success, only the start is of use. */
const ERROR_BYTES = 1024;

export async function exchange(request: Exchange, context: HttpContext): Promise<Reply> {
  const { url, headers, form, timeout } = request;
  const { env, offline } = context.settings;
  if (offline) throw new RelnotesError('offline', `${shown(url)} cannot be fetched: Relnotes is working offline.`);
  const dispatcher = dispatcherFor(env, request);
  try {
    const response = await fetch(url, {
      method: form ? 'POST' : 'GET',
      body: form && new URLSearchParams(form),
      headers: { 'user-agent': 'relnotes', ...headers },
      redirect: 'manual',
      dispatcher,
      signal: context.signal,
    });
    return {
      url,
      status: response.status,
      headers: response.headers,
      body: await readBody(request, response, context),
    };
  } catch (error) {
    context.signal?.throwIfAborted();
    throw error instanceof RelnotesError ? error : connectionFailure(url, error, timeout);
  }
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

async function readBody({ url, timeout }: Exchange, response: Response, task: Task): Promise<Buffer> {
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  const chunks: Uint8Array[] = [];
  let done = 0;
  let reported = 0;
  let period = { start: performance.now(), done };
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    done += chunk.length;
    if (!response.ok && done >= ERROR_BYTES) break;
    if (response.ok) checkSize(url, Math.max(done, total), isGzip(chunks[0] ?? chunk));
    if (performance.now() - period.start > 2 * timeout * 1000) {
      if (done - period.done < 2 * timeout * MIN_BYTES_PER_SECOND) {
        throw new RelnotesError('network', `${shown(url)} could not be fetched: its reply is too slow, or never ends.`);
      }
      period = { start: performance.now(), done };
    }
    if (done - reported >= PROGRESS_BYTES) {
      reported = done;
      task.report?.({
        message: `Downloading ${url.pathname.split('/').at(-1) || url.host}`,
        done,
        total: total || undefined,
      });
    }
  }
  return Buffer.concat(chunks);
}

function checkSize(url: URL, bytes: number, isArchive: boolean): void {
  const [limit, what] = isArchive ? [LIMITS.archiveBytes, 'an archive'] : [LIMITS.fileBytes, 'a file'];
  if (bytes <= limit) return;
  throw new RelnotesError('too-large', `${shown(url)} is over the limit of ${limit / MEGABYTE} MB for ${what}.`);
}
