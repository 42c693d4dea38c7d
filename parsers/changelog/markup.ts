import { SOURCE, TITLED_SOURCE, type Entry, type Format, type Markup } from '../model.ts';

/** All that an entry was read from, with the heading of a topic. */
export function wholeSource(entry: Entry): string {
  return entry[TITLED_SOURCE] ?? entry[SOURCE] ?? entry.text;
}

/** The markup of an entry from a changelog of this format. */
export function markupOf(entry: Entry, format: Format): Markup {
  return { format: format === 'yaml' ? 'rst' : format, text: entry[SOURCE] ?? entry.text };
}
