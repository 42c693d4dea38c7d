/** The part of a JSON export that another machine imports. */

import type { Mark, MarkTarget } from '../api.ts';

export const REVIEW_HEADER = { type: 'relnotes-review', format: 1 } as const;

export interface ExportedMark extends Mark {
  target: MarkTarget;
}

export function exportedMarks(reviewed: readonly { target: MarkTarget; mark?: Mark }[]): ExportedMark[] {
  return reviewed.flatMap(({ target, mark }) => (mark ? [{ target, ...mark }] : []));
}
