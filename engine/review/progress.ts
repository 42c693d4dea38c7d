import type { Mark, MarkStatus, ReviewProgress } from '../api.ts';

/** An entry that was reworded since it was marked needs another look, so it counts as left. */
export function markState(mark: Mark | undefined): MarkStatus | 'left' {
  return mark?.status && mark.earlierText === undefined ? mark.status : 'left';
}

/** Takes one mark, or none, for each entry. */
export function progressOf(marks: readonly (Mark | undefined)[]): ReviewProgress {
  const progress = { total: marks.length, left: 0, done: 0, action: 0, irrelevant: 0 };
  for (const mark of marks) progress[markState(mark)]++;
  return progress;
}
