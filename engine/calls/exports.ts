import * as v from 'valibot';
import { RelnotesError } from '../../parsers/errors.ts';
import { EFFECT_LABELS, filterFindings } from '../../parsers/finding-filter.ts';
import { findingsOf, LEVELS } from '../../parsers/impact-wording.ts';
import { keysOf } from '../../parsers/wording.ts';
import type { ExportApi, ExportedFile, FindingFilter, ImpactFormat, Level, ReviewedImpact } from '../api.ts';
import { markStatus } from '../review/stored-mark.ts';
import { maybeText, type Calls } from './call.ts';
import { impactRequest, reviewedImpact } from './impact.ts';
import { EXPORT_FORMATS, listQuery } from './lists.ts';

const levels = v.optional(v.array(v.picklist(LEVELS)));
const impactQuery = v.object({
  ...impactRequest.entries,
  filter: v.optional(
    v.object({
      dependency: maybeText,
      levels,
      effects: v.optional(v.array(v.picklist(keysOf(EFFECT_LABELS)))),
      text: maybeText,
      review: v.optional(v.union([markStatus, v.literal('left')])),
    }),
  ),
});
const exportFormat = v.picklist([...EXPORT_FORMATS, 'sarif']);

export const EXPORT_CALLS: Calls<keyof ExportApi> = {
  export: {
    input: v.object({ of: v.union([listQuery, impactQuery]), format: exportFormat }),
    async run({ of, format }, { library, lister }, task) {
      if (!('view' in of)) return impactFile(await reviewedImpact(of, library, task), format, of.filter);
      if (format === 'sarif')
        throw new RelnotesError('usage', 'Only the findings of a project can be written as SARIF.');
      return (await import('../views/list-export.ts')).exportList(await lister.open(of, task), format, library, task);
    },
  },
  checkProject: {
    input: v.object({ ...impactQuery.entries, failOn: levels, format: v.optional(exportFormat) }),
    async run({ filter = {}, failOn = [], format, ...request }, { library }, task) {
      const report = await reviewedImpact(request, library, task);
      const file = format && (await impactFile(report, format, filter));
      const failing = countFailing(report, failOn, { review: filter.review });
      return { report, failing, unlisted: failing - countFailing(report, failOn, filter), file };
    },
  },
};

async function impactFile(report: ReviewedImpact, format: ImpactFormat, filter?: FindingFilter): Promise<ExportedFile> {
  return (await import('../reports/impact-report.ts')).impactReport(report, format, filter);
}

/** A level stands for the more severe ones too: nobody wants to stop at a doubt and pass a break. */
function countFailing(report: ReviewedImpact, failOn: Level[], filter: FindingFilter): number {
  const failing = LEVELS.slice(0, LEVELS.findLastIndex((level) => failOn.includes(level)) + 1);
  return findingsOf(filterFindings(report, filter)).filter(({ level }) => failing.includes(level)).length;
}
