import * as v from 'valibot';
import type { FixApi } from '../api.ts';
import { text, type Calls } from './call.ts';
import { impactRequest, reviewedImpact } from './impact.ts';

export const FIX_CALLS: Calls<keyof FixApi> = {
  proposeFixes: {
    input: impactRequest,
    run: async (request, { library }, task) =>
      (await import('../fixes/proposal.ts')).propose(await reviewedImpact(request, library, task), task),
  },
  applyFixes: {
    input: v.object({ proposal: text, ids: v.array(text), undo: v.optional(v.boolean()) }),
    run: async ({ proposal, ids, undo = false }) => ({
      files: await (await import('../fixes/proposal.ts')).applyProposed(proposal, ids, undo),
    }),
  },
};
