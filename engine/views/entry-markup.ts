import { markupReader } from '../../parsers/changelog/markup.ts';
import type { Entry, Markup } from '../../parsers/model.ts';
import type { History } from '../history/history.ts';
import type { SourceDocument } from '../sources/snapshot.ts';

const readers = new WeakMap<SourceDocument, ReturnType<typeof markupReader>>();

/** The rich text of an entry that stands in `file`. */
export function entryMarkup(history: History, file: string, entry: Entry): Markup {
  const document = history.documents.get(file);
  const format = history.formats.get(file);
  if (!document || !format) return { format: 'text', text: entry.text };
  let read = readers.get(document);
  if (!read) readers.set(document, (read = markupReader(document.text)));
  return read(entry, format);
}
