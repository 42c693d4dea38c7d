/** Which findings of a report are listed, and which fail a gate. */

import { passesFilter } from '../../parsers/finding-filter.ts';
import { keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import type { Finding, FindingFilter, Level, ReviewedImpact } from '../api.ts';

/** The dependencies, the coverage and the review stay whole. */
export function filterImpact(report: ReviewedImpact, filter: FindingFilter): ReviewedImpact {
  const dependencies = report.dependencies.map((dependency) => {
    const { name, findings } = dependency;
    const passes = (finding: Finding): boolean =>
      passesFilter(filter, name, finding, report.reviews[name]?.[finding.id]?.mark);
    return { ...dependency, findings: findings.filter(passes) };
  });
  return { ...report, dependencies };
}

export function allFindings({ dependencies }: ReviewedImpact): Finding[] {
  return dependencies.flatMap(({ findings }) => findings);
}

/** A level stands for the more severe ones too: nobody wants to stop at a doubt and pass a break. */
export function failingFindings(report: ReviewedImpact, failOn: Level[], { review }: FindingFilter): Finding[] {
  const all = keysOf(LEVEL_LABELS);
  const levels = all.slice(0, all.findLastIndex((level) => failOn.includes(level)) + 1);
  return allFindings(filterImpact(report, { review })).filter(({ level }) => levels.includes(level));
}
