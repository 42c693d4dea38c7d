import * as v from 'valibot';
import { EFFECT_LABELS } from '../../parsers/finding-filter.ts';
import { keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import type { ExportApi } from '../api.ts';
import { failingFindings, filterImpact } from '../reports/impact-filter.ts';
import { markStatus } from '../review/stored-mark.ts';
import { maybeText, type Calls } from './call.ts';
import { impactRequest, reviewedImpact } from './impact.ts';
import { EXPORT_FORMATS, listQuery } from './lists.ts';

const levels = v.optional(v.array(v.picklist(keysOf(LEVEL_LABELS))));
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
const exportFormat = v.picklist(EXPORT_FORMATS);

export const EXPORT_CALLS: Calls<keyof ExportApi> = {
  export: {
    input: v.object({ of: v.union([listQuery, impactQuery]), format: exportFormat }),
    run: async ({ of, format }, { library, lister }, task) =>
      'view' in of
        ? (await import('../views/list-export.ts')).exportList(await lister.open(of, task), format, library, task)
        : (await import('../reports/impact-report.ts')).impactReport(await reviewedImpact(of, library, task), format),
  },
  checkProject: {
    input: v.object({ ...impactQuery.entries, failOn: levels, format: v.optional(exportFormat) }),
    async run({ filter = {}, failOn = [], format, ...request }, { library }, task) {
      const whole = await reviewedImpact(request, library, task);
      return {
        report: filterImpact(whole, filter),
        failing: failingFindings(whole, failOn, filter).length,
        file: format && (await (await import('../reports/impact-report.ts')).impactReport(whole, format)),
      };
    },
  },
};
