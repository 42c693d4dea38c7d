import { SOURCE, type Entry, type Format, type Markup } from '../model.ts';

/** The markup of an entry from a changelog of this format. */
export function markupOf(entry: Entry, format: Format): Markup {
  return { format: format === 'yaml' ? 'rst' : format, text: entry[SOURCE] ?? entry.text };
}
