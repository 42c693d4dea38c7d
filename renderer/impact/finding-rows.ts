/** An impact report as the rows of a list. */

import type {
  DependencyImpact,
  Finding,
  HeadingRow,
  Level,
  Place,
  Reviewed,
  ReviewedImpact,
  ReviewProgress,
} from '../../engine/api.ts';
import { filterFindings } from '../../parsers/finding-filter.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { LEVELS, worstFirst } from '../../parsers/impact-wording.ts';
import { progressOf } from '../../parsers/marks.ts';
import { LEVEL_LABELS } from '../../parsers/wording.ts';
import type { Heading, Rows } from '../list/rows.ts';
import type { ImpactRoute } from '../navigation/route.ts';

export interface FindingRow extends Reviewed {
  type: 'finding';
  key: string;
  finding: Finding;
  dependency: DependencyImpact;
  /** Under a file's heading, only those in that file. */
  places: readonly Place[];
}

/** A file's heading has no `findings`. */
export type ImpactRow = FindingRow | (HeadingRow & { findings?: Level });

const MOST_SUBJECTS = 5;

export const LEVEL_TAGS: Readonly<Record<Level, { className: string; 'data-tone': string }>> = {
  // Filled as well as red, so that it stands out without its colour.
  affected: { className: 'tag solid', 'data-tone': 'danger' },
  check: { className: 'tag', 'data-tone': 'warning' },
  general: { className: 'tag', 'data-tone': 'accent' },
};

export const LEVEL_MEANINGS: Readonly<Record<Level, string>> = {
  affected: 'These lines fail, or do something else',
  check: 'These lines warn, or a person must judge',
  general: 'Concerns every user',
};

/** The progress is that of the dependency that is open, or of all, whatever the other filters. */
export function findingRows(
  report: ReviewedImpact,
  route: ImpactRoute,
): { rows: Rows<ImpactRow>; progress: ReviewProgress } {
  const sorted = { ...report, dependencies: worstFirst(report.dependencies) };
  const all = rowsOf(filterFindings(sorted, { dependency: route.dependency }));
  const progress = progressOf(all.map(({ mark }) => mark));

  const list = (route.byFile ? underFiles : underLevels)(rowsOf(filterFindings(sorted, route)));
  const indexes = new Map(list.map(({ key }, index) => [key, index]));
  const headings = list.flatMap((row, index): Heading[] => (row.type === 'heading' ? [{ ...row, index }] : []));
  return {
    rows: { count: list.length, headings, at: (index) => list[index], indexOf: (key) => indexes.get(key) },
    progress,
  };
}

/** One note may hit dozens of modules. The places show the rest. */
export function subjectsOf({ subject }: Finding): string[] {
  return subject?.split(', ', MOST_SUBJECTS) ?? [];
}

/** Most severe first. */
function rowsOf({ dependencies, reviews }: ReviewedImpact): FindingRow[] {
  const rows = dependencies.flatMap((dependency) =>
    dependency.findings.flatMap((finding): FindingRow[] => {
      const markable = reviews[dependency.name]?.[finding.id];
      const key = `${dependency.name} ${finding.id}`;
      return markable ? [{ type: 'finding', key, finding, dependency, places: finding.uses, ...markable }] : [];
    }),
  );
  return rows.sort((a, b) => LEVELS.indexOf(a.finding.level) - LEVELS.indexOf(b.finding.level));
}

function underLevels(rows: FindingRow[]): ImpactRow[] {
  return LEVELS.flatMap((level) => {
    const members = rows.filter(({ finding }) => finding.level === level);
    return members.length > 0 ? [{ ...heading(level, LEVEL_LABELS[level], members), findings: level }, ...members] : [];
  });
}

/** The files with the worst findings come first, and a file's findings are in the order of its lines. */
function underFiles(rows: FindingRow[]): ImpactRow[] {
  const byFile = groupBy(rows, ({ places }) => [...new Set(places.map(({ file }) => file))]);
  const worst = (members: FindingRow[]): number => LEVELS.indexOf(members[0]?.finding.level ?? 'general');
  const files = [...byFile].sort(
    ([a, inA], [b, inB]) => worst(inA) - worst(inB) || a.localeCompare(b, 'en', { numeric: true }),
  );
  const nowhere = rows.filter(({ places }) => places.length === 0);
  return [
    ...files.flatMap(([file, members]) => [
      heading(`file ${file}`, file, members),
      ...members
        .map((row) => ({
          ...row,
          key: `${row.key} ${file}`,
          places: row.places.filter((place) => place.file === file),
        }))
        .sort((a, b) => (a.places[0]?.line ?? 0) - (b.places[0]?.line ?? 0)),
    ]),
    ...(nowhere.length > 0 ? [heading('project', 'The whole project', nowhere), ...nowhere] : []),
  ];
}

function heading(key: string, title: string, members: readonly FindingRow[]): HeadingRow {
  return { type: 'heading', key, level: 1, title, count: members.length };
}
