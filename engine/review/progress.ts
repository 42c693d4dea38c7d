import type { Mark, MarkStatus, ReviewProgress } from '../api.ts';

/** An entry that was reworded since it was marked needs another look, so it counts as left. */
export function markState(mark: Mark | undefined): MarkStatus | 'left' {
  return mark?.status && mark.earlierText === undefined ? mark.status : 'left';
}

/** `total` counts the entries, of which those with no mark may be left out of `marks`. */
export function progressOf(marks: readonly (Mark | undefined)[], total: number = marks.length): ReviewProgress {
  const progress = { total, left: total - marks.length, done: 0, action: 0, irrelevant: 0 };
  for (const mark of marks) progress[markState(mark)]++;
  return progress;
}
