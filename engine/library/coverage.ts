/** Why a result from a source cannot be vouched for, beside the gaps in its notes. */

import type { OpenSource } from './open-source.ts';

/** As sentences. `toNewest` says that the question ends at the newest release, whichever that is. */
export function uncheckedOf({ name, history, failure }: OpenSource, { toNewest }: { toNewest: boolean }): string[] {
  return [
    ...(history.partial ?? []).map(({ message }) => `Part of ${name} could not be read. ${message}`),
    ...(failure && toNewest ? [`${name} is an older copy, so newer releases may be missing. ${failure}`] : []),
  ];
}
