import { lstatSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';

/** The folder is measured at a process's first write, and again whenever it has written this share of the limit. */
const SLACK = 0.1;

/** Gives the function to call after each write, which deletes the oldest files of a folder that has grown too large. */
export function sizeLimiter(root: string, maxBytes: number): (writtenBytes: number) => void {
  let unmeasured = Infinity;
  return (writtenBytes) => {
    unmeasured += writtenBytes;
    if (unmeasured < maxBytes * SLACK) return;
    unmeasured = 0;
    let total = 0;
    for (const { file, size } of filesIn(root).sort((a, b) => b.writtenAt - a.writtenAt)) {
      total += size;
      if (total > maxBytes * (1 - SLACK)) rmSync(file, { force: true });
    }
  };
}

/** Links are not followed. Another process may be deleting too. */
function filesIn(folder: string): { file: string; size: number; writtenAt: number }[] {
  return readdirSync(folder).flatMap((name) => {
    const file = path.join(folder, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isDirectory() ? filesIn(file) : [{ file, size: stats.size, writtenAt: stats.mtimeMs }];
  });
}
