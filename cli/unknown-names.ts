import type { Filter } from '../engine/api.ts';
import type { OpenSource } from '../engine/library/library.ts';
import { entryFilter } from '../engine/views/filter.ts';
import { guideItems, timelineItems } from '../engine/views/item.ts';

/** A mistyped `--subject` or `--group` keeps nothing, which would read as good news. */
export function unknownNameNotices(source: OpenSource, { subject, groups = [] }: Filter): string[] {
  const wanted = [
    ...(subject ? [{ words: `subject ${subject}`, filter: { subject } }] : []),
    ...groups.map((group) => ({ words: `group ${group}`, filter: { groups: [group] } })),
  ];
  if (wanted.length === 0) return [];
  const items = timelineItems(source).concat(source.history.guides.flatMap((guide) => guideItems(source, guide)));
  const entries = items.map(({ entry }) => entry);
  return wanted
    .filter(({ filter }) => !entries.some(entryFilter(filter)))
    .map(({ words }) => `No entry in any version of ${source.name} has the ${words}. Check its spelling.`);
}
