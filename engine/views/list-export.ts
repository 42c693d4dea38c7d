import { countOfEntries, formatNumber } from '../../parsers/wording.ts';
import type { ExportedFile, ExportFormat } from '../api.ts';
import { listReport } from '../reports/list-report.ts';
import type { Task } from '../task.ts';
import type { OpenList } from './lister.ts';
import { partialNotices, staleNotices } from './notices.ts';

export function exportList(
  { list, sources, problems }: OpenList,
  format: ExportFormat,
  task: Task,
): Promise<ExportedFile> {
  const { title, diff, entryCount, unfilteredCount } = list;
  const notices = [...new Set([...problems, ...partialNotices(sources), ...staleNotices(sources)])];
  if (entryCount < unfilteredCount) {
    notices.push(`Filtered: this lists ${formatNumber(entryCount)} of ${countOfEntries(unfilteredCount)}.`);
  }
  return listReport({ title, diff, notices, rows: list.rows(0, list.total) }, format, task);
}
