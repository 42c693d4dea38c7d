/** The part of a JSON export that another machine imports. */

import type { Mark, MarkTarget, Reviewed } from '../api.ts';

/** Fields were only ever added, so the format is still 1. */
export const REVIEW_HEADER = { type: 'relnotes-review', format: 1 } as const;

export interface ExportedMark extends Mark {
  target: MarkTarget;
  orphaned?: true;
}

export function exportedMarks(reviewed: readonly Reviewed[], orphans: readonly Reviewed[] = []): ExportedMark[] {
  return [
    ...reviewed.flatMap(exported),
    ...orphans.flatMap(exported).map((mark) => ({ ...mark, orphaned: true as const })),
  ];
}

function exported({ target: { sourceId: _local, isMarkShared: _shared, ...target }, mark }: Reviewed): ExportedMark[] {
  return mark ? [{ target, ...mark }] : [];
}
