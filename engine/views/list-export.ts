import type { ExportedFile, ExportFormat } from '../api.ts';
import { listReport } from '../reports/list-report.ts';
import { summariseDiff } from './contents.ts';
import type { OpenList } from './lister.ts';
import { staleNotices } from './notices.ts';

export function exportList(
  { list, contents, sources, problems }: OpenList,
  format: ExportFormat,
): Promise<ExportedFile> {
  const notices = [...problems, ...staleNotices(sources)];
  if (list.entryCount < list.unfilteredCount) {
    notices.push(`Filtered: ${list.entryCount} of ${list.unfilteredCount} entries are listed.`);
  }
  const diff = contents?.diff && summariseDiff(contents.diff);
  return listReport({ title: list.title, diff, notices, rows: list.rows(0, list.total) }, format);
}
