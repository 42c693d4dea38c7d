import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { EngineEvent, Progress, Reply } from '../api.ts';
import type { Engine } from '../engine.ts';
import { toFailure } from '../failure.ts';

const PROGRESS_INTERVAL_MS = 100;
const HEADERS = { 'content-type': 'application/x-ndjson' };

/**
 * Runs one call and gives its replies, one a line. Every failure is a reply too, so a client reads one shape. A quick
 * call's reply comes in one piece. Any other is a stream, which the client can close to cancel the call.
 */
export function answerCall(engine: Engine, name: string, request: Request): Promise<Response> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  request.signal.addEventListener('abort', end, { signal: ended.signal });
  let stream: ReadableStreamDefaultController<Uint8Array> | undefined;

  return new Promise((respond) => {
    const startStream = (): void => {
      if (stream) return;
      const body = new ReadableStream<Uint8Array>({ start: (started) => void (stream = started), cancel: end });
      respond(new Response(body, { headers: HEADERS }));
    };
    const send = (line: string): void => {
      if (ended.signal.aborted) return;
      startStream();
      stream?.enqueue(Buffer.from(line));
    };
    const timer = setTimeout(startStream, PROGRESS_INTERVAL_MS);

    void lastLine(engine, name, request, ended.signal, send).then((line) => {
      clearTimeout(timer);
      if (stream) send(line);
      else respond(new Response(line, { headers: HEADERS }));
      if (!ended.signal.aborted) stream?.close();
      end();
    });
  });
}

function lineOf(reply: Reply<unknown>): string {
  return `${JSON.stringify(reply)}\n`;
}

async function lastLine(
  engine: Engine,
  name: string,
  request: Request,
  signal: AbortSignal,
  send: (line: string) => void,
): Promise<string> {
  try {
    if (!engine.has(name)) throw new RelnotesError('usage', `There is no call named ${name}.`);
    const report = throttled((progress) => send(lineOf({ progress })));
    const emit = (event: EngineEvent): void => send(lineOf({ event }));
    return lineOf({ result: await engine.call(name, await readInput(request), { signal, report, emit }) });
  } catch (error) {
    return lineOf({ error: toFailure(error) });
  }
}

async function readInput(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) {
      throw new RelnotesError('too-large', `That is over the limit of ${LIMITS.requestBytes / MEGABYTE} MB.`);
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new RelnotesError('usage', 'The input of a call must be JSON.');
  }
}

/** Passes on the latest report of each interval. */
function throttled(send: (progress: Progress) => void): (progress: Progress) => void {
  let latest: Progress | undefined;

  function flush(): void {
    if (latest) send(latest);
    latest = undefined;
  }

  return (progress) => {
    if (!latest) setTimeout(flush, PROGRESS_INTERVAL_MS).unref();
    latest = progress;
  };
}
