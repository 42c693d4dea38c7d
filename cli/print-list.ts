import type { List } from '../engine/views/list.ts';
import type { OpenList } from '../engine/views/lister.ts';
import { countOfEntries, figure } from '../parsers/wording.ts';
import { exportFormatOf, type ReportOptions } from './options.ts';
import { line, printLines, printText, styled, type Line } from './terminal/print.ts';
import { terminalTask } from './terminal/progress.ts';
import { rowLines } from './terminal/rows.ts';

/** Prints a list as the report that the options ask for, or else for the terminal, with `lead` under its title. */
export async function printList(open: OpenList, options: ReportOptions, lead: Line[] = []): Promise<void> {
  const { list } = open;
  const format = exportFormatOf(options);
  if (format) {
    const { exportList } = await import('../engine/views/list-export.ts');
    printText((await exportList(open, format, terminalTask())).text);
    return;
  }
  const rows = rowLines(list.rows(0, list.total), { ids: options.ids });
  printLines([line(styled('bold', list.title), styled('dim', `  ${countOf(list)}`)), ...lead, ...rows]);
}

function countOf({ entryCount, unfilteredCount, review }: List): string {
  const all = countOfEntries(unfilteredCount);
  const progress = review && review.left < review.total ? `, ${review.left} left to review` : '';
  return (entryCount === unfilteredCount ? all : `${figure(entryCount)} of ${all}`) + progress;
}
