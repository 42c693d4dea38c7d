/** The library's sources as a table. */

import type { SourceSummary } from '../../engine/api.ts';
import { ageOf, plural, someOf, unreadWords } from '../../parsers/wording.ts';
import { line, paragraph, styled, type Line } from './print.ts';

const MOST_NEW_VERSIONS = 5;

export function sourceLines(sources: readonly SourceSummary[]): Line[] {
  const cells = padded(
    sources.map(({ name, newest, versionCount, fetchedAt }) => [
      name,
      newest ?? '',
      plural(versionCount, 'version'),
      `read ${ageOf(fetchedAt)}`,
    ]),
  );
  return sources.flatMap(({ origin, newVersions, failure, unread }, index) => {
    const [name = '', ...rest] = cells[index] ?? [];
    const notes = [
      newVersions.length > 0 && styled('green', `New: ${someOf(newVersions, MOST_NEW_VERSIONS)}`),
      failure && styled('yellow', `Not refreshed, so the stored copy is used. ${failure}`),
      unread && styled('yellow', `Partly read. ${unreadWords(unread)}`),
    ];
    return [
      line(styled('bold', name), ...rest, styled('dim', origin.type === 'text' ? 'pasted text' : origin.address)),
      ...notes.flatMap((note) => (note ? paragraph(2, '  ', note) : [])),
    ];
  });
}

/** Each cell filled to the width of its column, with a gap after it. */
export function padded(rows: readonly string[][]): string[][] {
  const widths = rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows.map((row) => row.map((cell, column) => cell.padEnd((widths?.[column] ?? 0) + 2)));
}
