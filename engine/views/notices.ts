/** What a reader must know about notes that could not be read, or are not current, as sentences. */

import type { Warning } from '../../parsers/model.ts';
import { unreadWords } from '../../parsers/wording.ts';
import type { OpenSource } from '../library/library.ts';

export { skippedNotices } from '../../parsers/wording.ts';

export function staleNotices(sources: readonly OpenSource[]): string[] {
  return sources.flatMap(({ name, failure, fetchedAt }) =>
    failure ? [`${name} is read from the copy of ${fetchedAt.slice(0, 10)}. ${failure}`] : [],
  );
}

export function partialNotices(sources: readonly OpenSource[]): string[] {
  return sources.flatMap(({ name, history: { partial } }) =>
    partial ? [`${name} is only partly read. ${unreadWords(partial.map(({ message }) => message))}`] : [],
  );
}

export function warningNotice({ file, line, message }: Warning): string {
  const place = [file, line].filter(Boolean).join(':');
  return place ? `${file ? '' : 'Line '}${place}: ${message}` : message;
}
