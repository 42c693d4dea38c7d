/** What a reader must know about notes that could not be read, or are not current, as sentences. */

import type { Entry, Warning } from '../../parsers/model.ts';
import { ageOf, plural, unreadWords } from '../../parsers/wording.ts';
import { entryAt } from '../history/entry-at.ts';
import { isOld } from '../library/copy-age.ts';
import type { OpenSource } from '../library/library.ts';
import type { OutlinedSource } from './item.ts';

const MOST_WARNINGS = 5;
/** Finding a warning's entry takes a pass over the versions, and reads one of them. */
const MOST_PLACED = 100;

export function staleNotices(sources: readonly Pick<OpenSource, 'name' | 'failure' | 'fetchedAt'>[]): string[] {
  return sources.flatMap(({ name, failure, fetchedAt }) =>
    failure ? [`${name} is read from the copy of ${fetchedAt.slice(0, 10)}. ${failure}`] : [],
  );
}

export function partialNotices(sources: readonly OutlinedSource[]): string[] {
  return sources.flatMap(({ name, history: { partial } }) =>
    partial ? [`${name} is only partly read. ${unreadWords(partial.map(({ message }) => message))}`] : [],
  );
}

export function ageNotices(sources: readonly OpenSource[]): string[] {
  return sources.flatMap(({ name, downloadedAt, failure }) =>
    downloadedAt && isOld(downloadedAt) && !failure
      ? [`${name} was read ${ageOf(downloadedAt)}, so newer releases may be missing until it is refreshed.`]
      : [],
  );
}

/** The parser's warnings. Those on an entry that `concerns` rules out are only counted. */
export function warningNotices(
  { name, history }: OpenSource,
  concerns: (entry: Entry, version: string) => boolean = () => true,
): string[] {
  const warnings = history.warnings.filter((warning) => !history.partial?.includes(warning));
  const listed: Warning[] = [];
  for (const warning of warnings.slice(0, MOST_PLACED)) {
    const place = entryAt(history, warning);
    if (!place || concerns(place.entry, place.version)) listed.push(warning);
    if (listed.length === MOST_WARNINGS) break;
  }
  const more = warnings.length - listed.length;
  return [
    ...listed.map(warningNotice),
    ...(more > 0 ? [`\`show --json\` lists ${plural(more, 'warning')} on other lines of ${name}.`] : []),
  ];
}

export function warningNotice({ file, line, message }: Warning): string {
  const place = [file, line].filter(Boolean).join(':');
  return place ? `${file ? '' : 'Line '}${place}: ${message}` : message;
}
