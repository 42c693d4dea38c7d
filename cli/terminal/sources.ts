/** The library's sources as a table. */

import type { Fill, SourceSummary } from '../../engine/api.ts';
import { ageOf, plural, someOf, unreadWords } from '../../parsers/wording.ts';
import { line, paragraph, styled, type Line } from './print.ts';

const MOST_VERSIONS = 5;

export function sourceLines(sources: readonly SourceSummary[]): Line[] {
  const cells = padded(
    sources.map(({ name, newest, versionCount, fetchedAt }) => [
      name,
      newest ?? '',
      plural(versionCount, 'version'),
      `read ${ageOf(fetchedAt)}`,
    ]),
  );
  return sources.flatMap(({ origin, newVersions, lostVersions, fills = [], failure, unread }, index) => {
    const [name = '', ...rest] = cells[index] ?? [];
    const notes = [
      newVersions.length > 0 && styled('green', `New: ${someOf(newVersions, MOST_VERSIONS)}`),
      lostVersions && styled('yellow', `No longer in its notes: ${someOf(lostVersions, MOST_VERSIONS)}`),
      ...fills.map((fill) => styled('dim', describeFill(fill))),
      failure && styled('yellow', `Not refreshed, so the stored copy is used. ${failure}`),
      unread && styled('yellow', `Partly read. ${unreadWords(unread)}`),
    ];
    return [
      line(styled('bold', name), ...rest, styled('dim', origin.type === 'text' ? 'pasted text' : origin.address)),
      ...notes.flatMap((note) => (note ? paragraph(2, '  ', note) : [])),
    ];
  });
}

function describeFill({ origin: { address }, fetchedAt, earlierCopy }: Fill): string {
  return earlierCopy
    ? `Its oldest versions are no longer in its notes, and come from the copy of ${fetchedAt.slice(0, 10)} (${address}).`
    : `With notes from ${address}, read ${ageOf(fetchedAt)}.`;
}

/** Each cell filled to the width of its column, with a gap after it. */
export function padded(rows: readonly string[][]): string[][] {
  const widths = rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows.map((row) => row.map((cell, column) => cell.padEnd((widths?.[column] ?? 0) + 2)));
}
