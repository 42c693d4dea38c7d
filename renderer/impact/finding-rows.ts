/** An impact report as the rows of a list. */

import type {
  DependencyImpact,
  Filter,
  Finding,
  HeadingRow,
  Level,
  ReviewedImpact,
  ReviewProgress,
} from '../../engine/api.ts';
import { markState } from '../../parsers/marks.ts';
import { keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import type { Heading, Rows } from '../list/rows.ts';
import type { Markable } from '../review/marking.ts';

export interface FindingRow extends Markable {
  type: 'finding';
  key: string;
  finding: Finding;
  dependency: DependencyImpact;
}

export type ImpactRow = FindingRow | (HeadingRow & { findings: Level });

export const LEVELS: Readonly<Record<Level, { tally: string; meaning: string; tone: string }>> = {
  affected: { tally: 'affected', meaning: 'Something that you use changes or goes', tone: 'danger' },
  check: {
    tally: 'to check',
    meaning: 'About something that you use, but no option of yours matches',
    tone: 'warning',
  },
  general: { tally: 'general', meaning: 'Concerns every user', tone: 'accent' },
};

export const LEVEL_ORDER = keysOf(LEVEL_LABELS);

export function findingRows(
  report: ReviewedImpact,
  dependencies: readonly DependencyImpact[],
  review: Filter['review'],
): { rows: Rows<ImpactRow>; progress: ReviewProgress } {
  const all = dependencies.flatMap((dependency) =>
    dependency.findings.flatMap((finding): FindingRow[] => {
      const markable = report.reviews[dependency.name]?.[finding.id];
      return markable
        ? [{ type: 'finding', key: `${dependency.name} ${finding.id}`, finding, dependency, ...markable }]
        : [];
    }),
  );
  const progress = { total: all.length, left: 0, done: 0, action: 0, irrelevant: 0 };
  for (const row of all) progress[markState(row.mark)]++;

  const list = LEVEL_ORDER.flatMap((level): ImpactRow[] => {
    const members = all.filter((row) => row.finding.level === level && (!review || markState(row.mark) === review));
    const heading = {
      type: 'heading',
      key: level,
      level: 1,
      title: LEVEL_LABELS[level],
      count: members.length,
      findings: level,
    } as const;
    return members.length > 0 ? [heading, ...members] : [];
  });
  const indexes = new Map(list.map(({ key }, index) => [key, index]));
  const headings = list.flatMap((row, index): Heading[] => (row.type === 'heading' ? [{ ...row, index }] : []));
  return {
    rows: { count: list.length, headings, at: (index) => list[index], indexOf: (key) => indexes.get(key) },
    progress,
  };
}
