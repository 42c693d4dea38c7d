/** What a report says, whatever it is about. Each format's writer lays it out, and treats every string as untrusted. */

import type { RootContent } from 'mdast';
import { flagWords } from '../../parsers/marks.ts';
import type { Kind } from '../../parsers/model.ts';
import { formatNumber, MARK_LABELS, plural } from '../../parsers/wording.ts';
import type { Mark, Place, ReviewProgress, WordChange } from '../api.ts';

export interface Report {
  title: string;
  /** What could not be looked at, or must not be misread. These lead the report. */
  warnings: string[];
  facts: Fact[];
  /** The first row names the columns. */
  table?: string[][];
  progress: ReviewProgress;
  parts: (Heading | Remark | ReportEntry)[];
}

export interface Fact {
  /** The one string that is always our own. */
  label: string;
  text: string;
}

export interface Heading {
  type: 'heading';
  level: 1 | 2;
  title: string;
  /** Shown quietly after the title: a date, a count. */
  aside: string[];
  tone?: Kind;
}

export interface Remark {
  type: 'remark';
  text: string;
  warning?: true;
}

export interface ReportEntry {
  type: 'entry';
  /** Absent where the heading above says it. */
  kind?: Kind;
  /** The kind is inferred from wording. */
  guessed?: boolean;
  body: RootContent[];
  /** Where it is from: its source, versions and group. */
  tags: string[];
  facts: Fact[];
  places?: Place[];
  wordDiff?: WordChange[];
  mark?: Mark;
  /** It is listed for the record, so a checklist gives it no box to tick. */
  settled?: boolean;
}

export function markLabel({ status, note }: Mark): string {
  return (status ? MARK_LABELS[status] : 'Note') + (note ? ':' : '');
}

export function markFacts(mark: Mark): Fact[] {
  const { earlierText, changed } = mark;
  if (changed) return [{ label: 'Needs another look', text: flagWords(mark) ?? '' }];
  return earlierText === undefined ? [] : [{ label: 'Reworded since it was marked, when it read', text: earlierText }];
}

export function progressFact({ total, left, done, action, irrelevant }: ReviewProgress): Fact {
  const counts = `${formatNumber(done)} done, ${plural(action, 'needs', 'need')} action, ${formatNumber(irrelevant)} not relevant, ${formatNumber(left)} left`;
  return { label: 'Review', text: `${formatNumber(total - left)} of ${formatNumber(total)} reviewed: ${counts}` };
}

/** The text from before a rewording. */
export function oldTextOf(changes: readonly WordChange[]): string {
  return changes.map(({ type, text }) => (type === 'added' ? '' : text)).join('');
}
