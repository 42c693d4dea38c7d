import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { Reply } from '../api.ts';
import type { Engine } from '../engine.ts';
import { toFailure } from '../failure.ts';
import type { Progress } from '../task.ts';

const PROGRESS_INTERVAL_MS = 100;

/** Runs one call and streams its replies, one a line. Every failure is a reply too, so a client reads one shape. */
export function answerCall(engine: Engine, name: string, request: Request): Response {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const encoder = new TextEncoder();
  request.signal.addEventListener('abort', end, { signal: ended.signal });

  async function run(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const send = (reply: Reply<unknown>): void => {
      if (!ended.signal.aborted) stream.enqueue(encoder.encode(`${JSON.stringify(reply)}\n`));
    };
    try {
      if (!engine.has(name)) throw new RelnotesError('usage', `There is no call named ${name}.`);
      const result = await engine.call(name, await readInput(request), {
        signal: ended.signal,
        report: throttled((progress) => send({ progress })),
        emit: (event) => send({ event }),
      });
      send({ result });
    } catch (error) {
      send({ error: toFailure(error) });
    }
    if (!ended.signal.aborted) stream.close();
    end();
  }

  const replies = new ReadableStream<Uint8Array>({ start: (stream) => void run(stream), cancel: end });
  return new Response(replies, { headers: { 'content-type': 'application/x-ndjson' } });
}

async function readInput(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const collector = new WritableStream<Uint8Array>({
    write(chunk) {
      size += chunk.length;
      if (size > LIMITS.requestBytes) {
        throw new RelnotesError('too-large', `That is over the limit of ${LIMITS.requestBytes / MEGABYTE} MB.`);
      }
      chunks.push(chunk);
    },
  });
  await request.body?.pipeTo(collector);
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new RelnotesError('usage', 'The input of a call must be JSON.');
  }
}

/** Passes on the first report at once, then the latest of each interval. */
function throttled(send: (progress: Progress) => void): (progress: Progress) => void {
  let latest: Progress | undefined;
  let resting = false;

  function flush(): void {
    resting = latest !== undefined;
    if (!latest) return;
    send(latest);
    latest = undefined;
    setTimeout(flush, PROGRESS_INTERVAL_MS).unref();
  }

  return (progress) => {
    latest = progress;
    if (!resting) flush();
  };
}
