/** Narrows a list of findings, for the page, the terminal and the reports alike. */

import { markState, type MarkFlag, type MarkStatus } from './marks.ts';
import { LEVEL_LABELS, MARK_LABELS } from './wording.ts';

type Level = keyof typeof LEVEL_LABELS;
type Mark = MarkFlag & { status: MarkStatus | null };
type Effect = keyof typeof EFFECT_LABELS;

/** Most severe first. */
export const EFFECT_LABELS = {
  fails: 'Fails',
  changes: 'Changes behaviour',
  warns: 'Warns',
  unknown: 'Effect unknown',
} as const;

/** It narrows what is listed, and never what is checked. */
export interface FindingFilter {
  dependency?: string;
  levels?: Level[];
  effects?: Effect[];
  /** Each word must be in the finding's text, reason, subject, replacement or places, in any case. */
  text?: string;
  review?: MarkStatus | 'left';
}

interface Filterable {
  id: string;
  level: Level;
  effect?: Effect;
  text: string;
  why: string;
  subject?: string;
  replacement?: string;
  uses: readonly { file: string; code: string }[];
}

interface FilterableReport {
  dependencies: { name: string; findings: Filterable[]; waived?: Filterable[] }[];
  reviews: Record<string, Record<string, { mark?: Mark }>>;
}

/** The dependencies, the coverage and the review stay whole. */
export function filterFindings<Report extends FilterableReport>(report: Report, filter: FindingFilter): Report {
  const dependencies = report.dependencies.map((dependency) => {
    const { name, findings, waived } = dependency;
    const passes = (finding: Filterable): boolean =>
      passesFilter(filter, name, finding, report.reviews[name]?.[finding.id]?.mark);
    return { ...dependency, findings: findings.filter(passes), waived: waived?.filter(passes) };
  });
  return { ...report, dependencies };
}

function passesFilter(
  { dependency, levels, effects, text, review }: FindingFilter,
  dependencyName: string,
  finding: Filterable,
  mark: Mark | undefined,
): boolean {
  if (dependency !== undefined && dependency !== dependencyName) return false;
  if (levels?.length && !levels.includes(finding.level)) return false;
  if (effects?.length && !effects.some((effect) => effect === finding.effect)) return false;
  if (review && markState(mark) !== review) return false;
  const words = text?.toLowerCase().match(/\S+/g);
  if (!words) return true;
  const places = finding.uses.flatMap(({ file, code }) => [file, code]);
  const parts = [dependencyName, finding.text, finding.why, finding.subject, finding.replacement, ...places];
  const searched = parts.join('\n').toLowerCase();
  return words.every((word) => searched.includes(word));
}

/** One phrase for each filter that is on: "level Affected or Check". */
export function findingFilterWords({ dependency, levels, effects, text, review }: FindingFilter): string[] {
  return [
    dependency && `dependency ${dependency}`,
    levels?.length && `level ${levels.map((level) => LEVEL_LABELS[level]).join(' or ')}`,
    effects?.length && `effect ${effects.map((effect) => EFFECT_LABELS[effect]).join(' or ')}`,
    text?.trim() && `text “${text.trim()}”`,
    review && (review === 'left' ? 'left to review' : `marked ${MARK_LABELS[review]}`),
  ].flatMap((words) => words || []);
}
