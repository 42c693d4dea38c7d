import { debianPackageOf } from '../../parsers/changelog/debian.ts';
import { notesFile } from './file-names.ts';
import type { Snapshot, SourceDocument } from './snapshot.ts';

export function emptySnapshot(name: string): Snapshot {
  return { name, documents: [], releases: [], inventories: [], problems: [] };
}

/** A source that is one text. `file` is its name, with no folder. */
export function loneDocument(name: string, file: string, text: string): Snapshot {
  const documents: SourceDocument[] = [{ file, path: file, role: notesFile(file)?.role ?? 'changelog', text }];
  // Pasted text has no such file name, and keeps the name that the user gave it.
  const packageName = /change|news/i.test(file) ? debianPackage(documents) : undefined;
  return { ...emptySnapshot(packageName ?? name), documents };
}

/** The package that the first Debian changelog among these is for. */
export function debianPackage(documents: SourceDocument[]): string | undefined {
  return documents.map(({ text }) => debianPackageOf(text)).find(Boolean);
}
