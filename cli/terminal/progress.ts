/** One line on standard error that follows long work, where a person is watching. */

import { printableLine } from '../../engine/reports/printable.ts';
import type { Progress, Task } from '../../engine/task.ts';

const QUIET_MS = 400;
const REDRAW_MS = 100;

let drawn = false;
let latest: Progress | undefined;
let timer: NodeJS.Timeout | undefined;

export function terminalTask(): Task {
  return {
    report(progress) {
      latest = progress;
      timer ??= setTimeout(draw, Math.max(REDRAW_MS, QUIET_MS - process.uptime() * 1000)).unref();
    },
  };
}

export function clearProgress(): void {
  clearTimeout(timer);
  timer = undefined;
  if (drawn) process.stderr.write('\r\x1b[K');
  drawn = false;
}

function draw(): void {
  clearProgress();
  if (!latest || !process.stderr.isTTY) return;
  const { message, done, total } = latest;
  const share = total && done !== undefined ? `${Math.floor((done / total) * 100)}% ` : '';
  process.stderr.write(printableLine(share + message).slice(0, process.stderr.columns - 1));
  drawn = true;
}
