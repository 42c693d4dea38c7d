import { notesFile } from './file-names.ts';
import type { Snapshot } from './snapshot.ts';

export function emptySnapshot(name: string): Snapshot {
  return { name, documents: [], releases: [], inventories: [], problems: [] };
}

/** A source that is one text. `file` is its name, with no folder. */
export function loneDocument(name: string, file: string, text: string): Snapshot {
  const role = notesFile(file)?.role ?? 'changelog';
  return { ...emptySnapshot(name), documents: [{ file, path: file, role, text }] };
}
