/** The review marks on an impact report's findings. */

import type { ImpactReport, ReviewedImpact } from '../api.ts';
import { attachMarks } from './attach.ts';
import { readMarks } from './marks.ts';

export function withReviews(report: ImpactReport, home: string): ReviewedImpact {
  const { project } = report;
  const reviews = report.dependencies.map(({ name, findings }) => {
    const targets = findings.map(({ id, version, text }) => ({ source: name, project, id, version, text }));
    const attached = attachMarks(readMarks(home, name, project), targets);
    return [name, Object.fromEntries(attached.map((review) => [review.target.id, review]))];
  });
  return { ...report, reviews: Object.fromEntries(reviews) };
}
