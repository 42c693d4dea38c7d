import { call } from '../client/call.ts';

/** Has two words and a typo, since the engine builds what those need at their first use. */
const TRIAL = 'a vresion';

/** Has the engine read and index a source, or the whole library. A failure shows in the search itself. */
export function prepareSearch(source: string | undefined): void {
  call('list', { query: { view: 'search', text: TRIAL, source }, limit: 1 }).catch(() => {});
}
