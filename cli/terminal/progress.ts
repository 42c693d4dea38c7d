/** One line on standard error that follows long work, where a person is watching. */

import type { Progress } from '../../engine/api.ts';
import { printableLine } from '../../engine/printable.ts';

const QUIET_MS = 400;
const UPDATE_MS = 100;

let shown = false;
let latest: Progress | undefined;
let timer: NodeJS.Timeout | undefined;

export function terminalTask(): { report(progress: Progress): void } {
  return {
    report(progress) {
      latest = progress;
      timer ??= setTimeout(render, Math.max(UPDATE_MS, QUIET_MS - process.uptime() * 1000)).unref();
    },
  };
}

export function clearProgress(): void {
  clearTimeout(timer);
  timer = undefined;
  if (shown) process.stderr.write('\r\x1b[K');
  shown = false;
}

function render(): void {
  clearProgress();
  if (!latest || !process.stderr.isTTY) return;
  const { message, done, total } = latest;
  const share = total && done !== undefined ? `${Math.floor((done / total) * 100)}% ` : '';
  process.stderr.write(printableLine(share + message).slice(0, process.stderr.columns - 1));
  shown = true;
}
