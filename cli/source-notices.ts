/** What is amiss with a source, for standard error. */

import type { Filter } from '../engine/api.ts';
import type { History } from '../engine/history/history.ts';
import type { OpenSource } from '../engine/library/library.ts';
import { isLocal } from '../engine/sources/load.ts';
import { entryFilter } from '../engine/views/filter.ts';
import { guideItems, timelineItems } from '../engine/views/item.ts';
import { partialNotices, staleNotices, warningNotice } from '../engine/views/notices.ts';
import type { Version, Warning } from '../parsers/model.ts';
import { ageOf, plural } from '../parsers/wording.ts';
import { printNotices } from './terminal/print.ts';

const MOST_WARNINGS = 5;
/** Finding a warning's version takes a pass over the entries. */
const MOST_PLACED = 100;
const OLD_COPY_MS = 24 * 60 * 60 * 1000;

/** Warnings on entries of other versions than those that are `shown` are only counted. */
export function sourceNotices(source: OpenSource, filter: Filter = {}, shown?: readonly Version[]): string[] {
  const { history } = source;
  const warnings = history.warnings.filter((warning) => !history.partial?.includes(warning));
  const listed = warnings
    .slice(0, MOST_PLACED)
    .filter((warning) => !shown || !isElsewhere(warning, history, shown))
    .slice(0, MOST_WARNINGS);
  const more = warnings.length - listed.length;
  return [
    ...staleNotices([source]),
    ...ageNotices(source),
    ...partialNotices([source]),
    ...listed.map(warningNotice),
    ...(more > 0 ? [`\`show --json\` lists ${plural(more, 'warning')} on other lines of ${source.name}.`] : []),
    ...unknownNameNotices(source, filter),
  ];
}

/** A version may be missing because of what is amiss, so that is said before the failure. */
export function findIn<Found>(source: OpenSource, find: () => Found): Found {
  try {
    return find();
  } catch (error) {
    printNotices(sourceNotices(source));
    throw error;
  }
}

function isElsewhere({ file, line = 0 }: Warning, { versions }: History, shown: readonly Version[]): boolean {
  const holder = versions.find(
    (version) =>
      version.file === file &&
      version.sections.some(({ entries }) => entries.some((entry) => entry.line <= line && line <= entry.endLine)),
  );
  return holder !== undefined && !shown.some(({ version }) => version === holder.version);
}

/** The library's copy of a remote source is used as it is, however much has been released since. */
function ageNotices({ name, origin, fetchedAt, failure }: OpenSource): string[] {
  const isOld = Date.now() - Date.parse(fetchedAt) > OLD_COPY_MS;
  if (!isOld || failure || isLocal(origin) || origin.type === 'text') return [];
  return [
    `${name} was read ${ageOf(fetchedAt)}, so newer releases may be missing. \`relnotes refresh\` reads it again.`,
  ];
}

/** A mistyped `--subject` or `--group` keeps nothing, which would read as good news. */
function unknownNameNotices(source: OpenSource, { subject, groups = [] }: Filter): string[] {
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
