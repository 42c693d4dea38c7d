import { posix } from 'node:path';
import { notesFile } from '../file-names.ts';
import type { Snapshot } from '../snapshot.ts';

export function emptySnapshot(name: string): Snapshot {
  return { name, documents: [], releases: [], inventories: [], problems: [] };
}

export function fileSnapshot(name: string, path: string, text: string): Snapshot {
  const file = posix.basename(path) || 'text';
  return {
    ...emptySnapshot(name),
    documents: [{ file, path: file, role: notesFile(file)?.role ?? 'changelog', text }],
  };
}
