import { setImmediate } from 'node:timers/promises';

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

/** What a long operation gets, so that it can be followed and cancelled. */
export interface Task {
  signal?: AbortSignal;
  report?: (progress: Progress) => void;
}

const SLICE_MS = 15;
let lastPause = 0;

/** Call between steps of long work: reports progress, lets other requests through, and throws once cancelled. */
export async function checkpoint(task: Task, progress?: Progress): Promise<void> {
  if (progress) task.report?.(progress);
  if (performance.now() - lastPause > SLICE_MS) {
    await setImmediate();
    lastPause = performance.now();
  }
  task.signal?.throwIfAborted();
}
