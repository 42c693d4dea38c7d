import { markupOf } from '../../parsers/changelog/markup.ts';
import type { Entry, Markup } from '../../parsers/model.ts';
import type { HistoryOutline } from '../history/history.ts';

/** The rich text of an entry that stands in `file`. */
export function entryMarkup(history: HistoryOutline, file: string, entry: Entry): Markup {
  return markupOf(entry, history.formats.get(file) ?? 'text');
}
