/** What a review mark counts as, for the engine, the page and the terminal alike. */

export type MarkStatus = 'done' | 'action' | 'irrelevant';

export const REVIEW_STATES = ['left', 'done', 'action', 'irrelevant'] as const;

export interface ReviewProgress extends Record<MarkStatus, number> {
  total: number;
  left: number;
}

/** Why a mark needs another look. Setting its status again clears this. */
export interface MarkFlag {
  /** The entry has been reworded since it was marked: the text as it was. */
  earlierText?: string;
  /** The finding has got a further use, or a worse level, since it was marked. */
  changed?: 'uses' | 'level';
}

/** A flagged mark counts as left. */
export function markState(mark: (MarkFlag & { status: MarkStatus | null }) | undefined): MarkStatus | 'left' {
  return mark?.status && flagWords(mark) === undefined ? mark.status : 'left';
}

/** A gate that is narrowed to one state still counts what is known to need action. */
export function countsForGate(mark: Parameters<typeof markState>[0], state: MarkStatus | 'left' | undefined): boolean {
  return !state || mark?.status === 'action' || markState(mark) === state;
}

export function flagWords({ earlierText, changed }: MarkFlag): string | undefined {
  if (changed) return `${changed === 'uses' ? 'A new use' : 'More severe'} since it was marked`;
  return earlierText === undefined ? undefined : 'Reworded since it was marked';
}

/** Takes one mark, or none, for each entry. */
export function progressOf(marks: readonly Parameters<typeof markState>[0][]): ReviewProgress {
  const progress = { total: marks.length, left: 0, done: 0, action: 0, irrelevant: 0 };
  for (const mark of marks) progress[markState(mark)]++;
  return progress;
}
