import * as v from 'valibot';
import type { ExportApi } from '../api.ts';
import type { Calls } from './call.ts';
import { impactRequest, reviewedImpact } from './impact.ts';
import { EXPORT_FORMATS, listQuery } from './lists.ts';

export const EXPORT_CALLS: Calls<keyof ExportApi> = {
  export: {
    input: v.object({
      of: v.union([listQuery, impactRequest]),
      format: v.picklist(EXPORT_FORMATS),
    }),
    run: async ({ of, format }, { library, lister }, task) =>
      'view' in of
        ? (await import('../views/list-export.ts')).exportList(await lister.open(of, task), format, library, task)
        : (await import('../reports/impact-report.ts')).impactReport(await reviewedImpact(of, library, task), format),
  },
};
