/** Turns items into the rows that a page or a report shows. */

import { markupOf } from '../../parsers/changelog/markup.ts';
import type { EntryRow } from '../api.ts';
import { entryMarkup } from './entry-markup.ts';
import { targetOf, type Reviews } from './item-marks.ts';
import type { Item, OutlinedSource } from './item.ts';

export function toRow(key: string, item: Item<OutlinedSource>, reviews: Reviews, highlights?: string[]): EntryRow {
  const { source, entry, version, versions, file, inGuide, status, wordDiff, change } = item;
  return {
    type: 'entry',
    key,
    source: source.id,
    sourceName: source.name,
    version,
    versions,
    file,
    inGuide,
    entry,
    markup: change ? markupOf(entry, 'markdown') : entryMarkup(source.history, file, entry),
    ...(reviews.get(item) ?? { target: targetOf(item) }),
    highlights,
    status,
    wordDiff: wordDiff?.(),
    change,
  };
}
