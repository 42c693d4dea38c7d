import type { EntryRow, ListQuery, ListSummary, Row, WholeList } from '../engine/api.ts';
import { countOfEntries, formatNumber } from '../parsers/wording.ts';
import type { Call } from './context.ts';
import { exportFormatOf, type ReportOptions } from './options.ts';
import { line, printJson, printLines, printNotices, printText, styled, type Line } from './terminal/print.ts';
import { rowLines, type Passage } from './terminal/rows.ts';

const CODE_BLOCK = /```|~~~|\.\. (?:code|code-block|sourcecode)::|::$/m;

/** Prints a list as the JSON or the report that the options ask for, or else as the lines of `forTerminal`. */
export async function printList(
  call: Call,
  query: ListQuery,
  options: ReportOptions & { limit?: number },
  forTerminal: (list: WholeList, rows: Row[]) => Line[] | Promise<Line[]>,
): Promise<WholeList> {
  const as = options.json ? 'data' : (exportFormatOf(options) ?? 'rows');
  const list = await call('wholeList', { query, as, limit: options.limit });
  const { output, notices, problems, diff } = list;
  // A person reads those under the list's title.
  const unchecked = as === 'rows' && process.stdout.isTTY ? [] : (diff?.unchecked ?? []);
  printNotices([...unchecked, ...problems, ...notices]);
  if ('data' in output) printJson(output.data);
  else if ('text' in output) printText(output.text);
  else printLines(await forTerminal(list, output.rows));
  return list;
}

/** A list under its title, with `lead` in between. */
export async function listLines(list: ListSummary, rows: Row[], lead: Line[], ids?: boolean): Promise<Line[]> {
  const body = rowLines(rows, { ids, passages: await passagesIn(rows) });
  return [line(styled('bold', list.title), styled('dim', `  ${countOf(list)}`)), ...lead, ...body];
}

/** Reading rich text is slow to load, and most lists need none. */
async function passagesIn(rows: Row[]): Promise<Map<EntryRow, Passage> | undefined> {
  if (!rows.some(isPassage)) return undefined;
  const { passageOf } = await import('./terminal/passages.ts');
  return new Map(
    rows.flatMap((row, index) => (isPassage(row) ? [[row, passageOf(row, rows[index - 1])] as const] : [])),
  );
}

function isPassage(row: Row): row is EntryRow {
  return row.type === 'entry' && !row.wordDiff && (row.entry.form === 'topic' || CODE_BLOCK.test(row.markup.text));
}

function countOf({ entryCount, unfilteredCount, review }: ListSummary): string {
  const all = countOfEntries(unfilteredCount);
  const progress = review && review.left < review.total ? `, ${review.left} left to review` : '';
  return (entryCount === unfilteredCount ? all : `${formatNumber(entryCount)} of ${all}`) + progress;
}
