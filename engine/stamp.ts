import { statSync } from 'node:fs';

/** Text that changes when any of these files or folders does, or appears or vanishes. */
export function stampOf(paths: readonly string[]): string {
  return paths.map(stampOfOne).join(' ');
}

export function changedSince(path: string, time: number): boolean {
  try {
    return statSync(path).ctimeMs >= time;
  } catch {
    return false;
  }
}

function stampOfOne(path: string): string {
  try {
    const { ino, mtimeMs, ctimeMs, size } = statSync(path);
    return `${ino}:${mtimeMs}:${ctimeMs}:${size}`;
  } catch {
    return '-';
  }
}
