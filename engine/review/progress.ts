import { markState } from '../../parsers/marks.ts';
import type { Mark, ReviewProgress } from '../api.ts';

/** Takes one mark, or none, for each entry. */
export function progressOf(marks: readonly (Mark | undefined)[]): ReviewProgress {
  const progress = { total: marks.length, left: 0, done: 0, action: 0, irrelevant: 0 };
  for (const mark of marks) progress[markState(mark)]++;
  return progress;
}
