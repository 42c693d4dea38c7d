import { setImmediate } from 'node:timers/promises';
import type { Progress } from './api.ts';

/** What a long operation gets, so that it can be followed and cancelled. */
export interface Task {
  signal?: AbortSignal;
  report?: (progress: Progress) => void;
}

/** By `process.uptime`: the first use of `performance` loads a module, which shows in a short command's time. */
const SLICE_SECONDS = 0.015;
let lastPause = 0;

/** Call between steps of long work: reports progress, lets other requests through, and throws once cancelled. */
export async function checkpoint(task: Task, progress?: Progress): Promise<void> {
  if (progress) task.report?.(progress);
  if (process.uptime() - lastPause > SLICE_SECONDS) {
    await setImmediate();
    lastPause = process.uptime();
  }
  task.signal?.throwIfAborted();
}
