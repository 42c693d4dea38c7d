/** A list as a report that says what it is: which filters made it, and how far the whole review has come. */

import path from 'node:path';
import { KIND_LABELS } from '../../parsers/kinds.ts';
import { countOfEntries, formatNumber, MARK_LABELS } from '../../parsers/wording.ts';
import type { ExportedFile, ExportFormat, ListQuery } from '../api.ts';
import type { Library } from '../library/library.ts';
import { listReport } from '../reports/list-report.ts';
import type { Task } from '../task.ts';
import { listOrphans } from './list-orphans.ts';
import type { OpenList } from './open-list.ts';

/** `limit` cuts a search short. */
export async function exportList(
  list: OpenList,
  format: ExportFormat,
  library: Library,
  task: Task,
  limit = Infinity,
): Promise<ExportedFile> {
  const { title, diff, entryCount, unfilteredCount, problems, review } = list.summary;
  const notices = [...problems, ...list.copyNotices];
  const listed = Math.min(entryCount, limit);
  if (listed < unfilteredCount) {
    notices.push(`Filtered: this lists ${formatNumber(listed)} of ${countOfEntries(unfilteredCount)}.`);
  }
  const isAlreadyHad = list.query.view === 'diff' && list.query.part === 'already-had';
  const report = {
    title,
    diff,
    isAlreadyHad,
    notices,
    filters: filterWords(list.query),
    rows: await list.rows(0, limit),
  };
  const orphans = format === 'markdown' ? [] : await listOrphans(list, library, task);
  return listReport({ ...report, orphans, wholeReview: list.wholeReview?.(), progressInFilters: review }, format, task);
}

function filterWords(query: ListQuery): string[] {
  const { kinds = [], hints, subject, groups = [], project, review, statuses = [], unannounced } = query.filter ?? {};
  const labels = kinds.map((kind) => KIND_LABELS[kind].toLowerCase());
  return [
    kinds.length > 0 && `kind: ${labels.join(', ')}${hints ? ', declared or guessed' : ''}`,
    subject && `subject: ${subject}`,
    groups.length > 0 && `group: ${groups.join(', ')}`,
    project !== undefined && `project: the collections that ${path.basename(path.resolve(project))} uses`,
    statuses.length > 0 && `status: ${statuses.join(', ')}`,
    unannounced && 'only unannounced breaks',
    review && `review: ${review === 'left' ? 'only what is left' : MARK_LABELS[review].toLowerCase()}`,
    'groupBy' in query && query.groupBy === 'deadline' && 'only announced removals',
  ].flatMap((words) => words || []);
}
