import * as v from 'valibot';
import { RelnotesError } from '../../parsers/errors.ts';
import type { ExportApi } from '../api.ts';
import type { Calls } from './call.ts';
import { exportFormat, impactFile, impactQuery, reviewedImpact } from './impact.ts';
import { listQuery } from './lists.ts';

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
};
