import type { Entry, Warning } from '../../parsers/model.ts';
import { versionKey } from '../../parsers/version-order.ts';
import { parseDocument } from '../sources/parse-document.ts';
import type { History } from './history.ts';

/** The entry that a warning is on, if any. Only the versions that begin around its line are read. */
export function entryAt(
  history: History,
  { file = '', line = 0 }: Warning,
): { entry: Entry; version: string } | undefined {
  const document = history.documents.get(file);
  if (!document || !history.formats.has(file)) return undefined;
  // The file's own list, as the history has only one line for a version that is listed twice.
  const { versions, guideFor } = parseDocument(document, undefined);
  const start = versions.reduce((last, each) => (each.line < line ? Math.max(last, each.line) : last), 0);
  const near = versions.filter((each) => each.line === start || each.line === line);
  const keys = new Set(near.map(({ version }) => versionKey(version)));
  for (const notes of history.versions) {
    if (notes.file !== file || !(guideFor || keys.has(versionKey(notes.version)))) continue;
    const entries = notes.sections.flatMap((section) => section.entries);
    const entry = entries.find((each) => each.line <= line && line <= each.endLine);
    if (entry) return { entry, version: notes.version };
  }
  return undefined;
}
