/** The report of what an upgrade does to a project, in each format. */

import { filterFindings, findingFilterWords } from '../../parsers/finding-filter.ts';
import { verdictWords } from '../../parsers/impact-wording.ts';
import { progressOf } from '../../parsers/marks.ts';
import type { Kind } from '../../parsers/model.ts';
import type { DependencyImpact, ExportedFile, Finding, FindingFilter, ImpactFormat, ReviewedImpact } from '../api.ts';
import { exportedMarks } from '../review/exchange.ts';
import { exportedFile, jsonFile, reportFile } from './exported-file.ts';
import { impactComment } from './impact-comment.ts';
import { dependencySummary, entryGroups, findingEntry, GROUP_LABELS, groupCount } from './impact-content.ts';
import {
  impactFacts,
  impactTitle,
  impactWarnings,
  listedDependencies,
  overviewTable,
  rangeWords,
} from './impact-content.ts';
import { orphanParts } from './orphan-parts.ts';
import type { Report, ReportEntry } from './report.ts';
import { sarifLog } from './sarif.ts';

/** Each level borrows the colour of a kind. */
const TONES: Readonly<Record<string, Kind>> = { affected: 'breaking', check: 'deprecated', general: 'changed' };

/** The filter narrows the findings that are listed. The verdict, the table and the review are those of the whole. */
export async function impactReport(
  report: ReviewedImpact,
  format: ImpactFormat,
  filter: FindingFilter = {},
): Promise<ExportedFile> {
  const title = impactTitle(report);
  if (format === 'markdown') return exportedFile(title, format, impactComment(report, filter));
  if (format === 'sarif') return exportedFile(title, format, sarifLog(report, filter));

  const { reviews, orphans, offers: _offers, ...listed } = filterFindings(report, filter);
  const reviewed = Object.values(reviews).flatMap((byId) => Object.values(byId));
  const progress = progressOf(reviewed.map(({ mark }) => mark));
  const warnings = impactWarnings(report);
  if (format === 'json') {
    const marks = exportedMarks(reviewed, orphans);
    return jsonFile(title, { ...listed, warnings, filters: findingFilterWords(filter), progress, marks });
  }
  const facts = [{ label: 'Result', text: verdictWords(report) }, ...impactFacts(report, filter)];
  const parts = listedDependencies(report, filter)
    .flatMap((dependency) => dependencyParts(dependency, report))
    .concat(orphanParts(orphans));
  return reportFile({ title, warnings, facts, table: overviewTable(report), progress, parts }, format);
}

function dependencyParts(dependency: DependencyImpact, { reviews }: ReviewedImpact): Report['parts'] {
  const { name } = dependency;
  const withMark = (finding: Finding): ReportEntry => ({
    ...findingEntry(finding),
    mark: reviews[name]?.[finding.id]?.mark,
  });
  return [
    { type: 'heading', level: 1, title: name, aside: [rangeWords(dependency)] },
    { type: 'remark', text: dependencySummary(dependency) },
    ...entryGroups(dependency, withMark).flatMap(({ name: group, entries }): Report['parts'] => {
      const aside = [groupCount(group, entries.length)];
      return [{ type: 'heading', level: 2, title: GROUP_LABELS[group], aside, tone: TONES[group] }, ...entries];
    }),
  ];
}
