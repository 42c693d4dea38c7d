import * as v from 'valibot';
import type { WaiverApi } from '../api.ts';
import { maybeText, text, type Calls } from './call.ts';
import { impactRequest } from './impact.ts';

const choice = { request: impactRequest, ids: v.pipe(v.array(text), v.nonEmpty()), dependency: maybeText };

export const WAIVER_CALLS: Calls<keyof WaiverApi> = {
  accept: {
    input: v.object({ ...choice, reason: text }),
    run: async (input, { library }, task) => (await import('../waivers/accept.ts')).accept(input, library, task),
  },
  withdraw: {
    input: v.object(choice),
    run: async (input, { library }, task) => (await import('../waivers/accept.ts')).withdraw(input, library, task),
  },
};
