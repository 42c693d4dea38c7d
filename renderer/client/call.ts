/** The one way in which the renderer reaches the engine. */

import type { CallName, EngineEvent, Input, Output, Progress, Reply } from '../../engine/api.ts';
import { RelnotesError } from '../../parsers/errors.ts';

interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onEvent?: (event: EngineEvent) => void;
}

const UNREACHABLE =
  'Relnotes does not answer. If it was started from a terminal, check that it is still running there.';

/** Rejects with nothing but a `RelnotesError`. */
export async function call<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  { signal, onProgress, onEvent }: CallOptions = {},
): Promise<Output<Name>> {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`api/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal });
    if (response.status === 401 || response.status === 403) {
      throw new RelnotesError('denied', 'This page is from an earlier run. Open the URL that Relnotes printed.');
    }
    let last: Reply<Output<Name>> | undefined;
    for await (const line of linesOf(response)) {
      last = JSON.parse(line) as Reply<Output<Name>>;
      if ('progress' in last) onProgress?.(last.progress);
      if ('event' in last) onEvent?.(last.event);
    }
    if (last && 'result' in last) return last.result;
    if (last && 'error' in last) throw new RelnotesError(last.error.code, last.error.message);
  } catch (error) {
    if (error instanceof RelnotesError) throw error;
  }
  throw signal?.aborted ? new RelnotesError('cancelled', 'Cancelled.') : new RelnotesError('network', UNREACHABLE);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof RelnotesError && error.code === 'cancelled';
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
