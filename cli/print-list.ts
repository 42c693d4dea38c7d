import type { EntryRow, Row } from '../engine/api.ts';
import type { List } from '../engine/views/list.ts';
import type { OpenList } from '../engine/views/lister.ts';
import { countOfEntries, formatNumber } from '../parsers/wording.ts';
import { exportFormatOf, type ReportOptions } from './options.ts';
import { line, printLines, printText, styled, type Line } from './terminal/print.ts';
import { terminalTask } from './terminal/progress.ts';
import { rowLines, type Passage } from './terminal/rows.ts';

const CODE_BLOCK = /```|~~~|\.\. (?:code|code-block|sourcecode)::|::$/m;

/** Prints a list as the report that the options ask for, or else for the terminal, with `lead` under its title. */
export async function printList(open: OpenList, options: ReportOptions, lead: Line[] = []): Promise<void> {
  const { list } = open;
  const format = exportFormatOf(options);
  if (format) {
    const { exportList } = await import('../engine/views/list-export.ts');
    printText((await exportList(open, format, terminalTask())).text);
    return;
  }
  const rows = list.rows(0, list.total);
  const body = rowLines(rows, { ids: options.ids, passages: await passagesIn(rows) });
  printLines([line(styled('bold', list.title), styled('dim', `  ${countOf(list)}`)), ...lead, ...body]);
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

function countOf({ entryCount, unfilteredCount, review }: List): string {
  const all = countOfEntries(unfilteredCount);
  const progress = review && review.left < review.total ? `, ${review.left} left to review` : '';
  return (entryCount === unfilteredCount ? all : `${formatNumber(entryCount)} of ${all}`) + progress;
}
