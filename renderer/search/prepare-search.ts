import { call } from '../client/call.ts';

/** Saves the first search of a large library over a second of its wait. A failure shows in the search itself. */
export function prepareSearch(source?: string): void {
  call('prepareSearch', { source }).catch(() => {});
}
