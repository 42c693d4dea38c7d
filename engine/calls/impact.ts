/** An impact report together with the user's review of it. */

import type { ExportedFile, ExportFormat, ImpactRequest, ReviewedImpact } from '../api.ts';
import { assessImpact } from '../impact/assess.ts';
import type { Library } from '../library/library.ts';
import { rememberProject } from '../library/recent-projects.ts';
import { attachMarks } from '../review/attach.ts';
import { readMarks } from '../review/marks.ts';
import type { Task } from '../task.ts';

export async function reviewedImpact(request: ImpactRequest, library: Library, task: Task): Promise<ReviewedImpact> {
  const report = await assessImpact(request, library, task);
  const { project } = report;
  const reviews = report.dependencies.map(({ name, findings }) => {
    const targets = findings.map(({ id, version, text }) => ({ source: name, project, id, version, text }));
    const attached = attachMarks(readMarks(library.settings.home, name, project), targets);
    return [name, Object.fromEntries(attached.map((review) => [review.target.id, review]))];
  });
  return { ...report, reviews: Object.fromEntries(reviews) };
}

export async function openProject(request: ImpactRequest, library: Library, task: Task): Promise<ReviewedImpact> {
  const report = await reviewedImpact(request, library, task);
  await rememberProject(library.settings.home, report.project);
  return report;
}

export async function exportImpact(
  request: ImpactRequest,
  format: ExportFormat,
  library: Library,
  task: Task,
): Promise<ExportedFile> {
  const { impactReport } = await import('../reports/impact-report.ts');
  return impactReport(await reviewedImpact(request, library, task), format);
}
