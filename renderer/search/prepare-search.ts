import { call } from '../client/call.ts';

/** Has two words and a typo, since the engine builds what those need at their first use. */
const TRIAL = 'a vresion';
/** One of each other sort. The first search of a sort takes three times as long as the next, while V8 compiles for it. */
const REHEARSALS = ['e', 'the_', 'removed a', 'paramter', 'kind:fixed add', '"is now" f'];

/** Has the engine read and index a source, or the whole library. A failure shows in the search itself. */
export async function prepareSearch(source: string | undefined, text: string = TRIAL): Promise<void> {
  await call('list', { query: { view: 'search', text, source }, limit: 1 }).catch(() => {});
}

/** The same for the whole library, where there is time to spare. */
export async function rehearseSearch(): Promise<void> {
  for (const text of [TRIAL, ...REHEARSALS]) await prepareSearch(undefined, text);
}
