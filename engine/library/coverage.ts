/** Why a result from a source cannot be vouched for, beside the gaps in its notes. */

import { ageOf } from '../../parsers/wording.ts';
import { isLocal } from '../sources/load.ts';
import { isOld } from './copy-age.ts';
import type { OpenSource } from './open-source.ts';

/** As sentences. `toNewest` says that the question ends at the newest release, whichever that is. */
export function uncheckedOf(source: OpenSource, { toNewest }: { toNewest: boolean }): string[] {
  const { name, origin, history, fetchedAt, downloadedAt, failure } = source;
  const reasons = (history.partial ?? []).map(({ message }) => `Part of ${name} could not be read. ${message}`);
  if (failure && isLocal(origin)) {
    // Unlike what is published, a file may have changed in any version.
    reasons.push(`${name} is an older copy, read ${ageOf(fetchedAt)}, so its notes may have changed. ${failure}`);
  } else if (toNewest && downloadedAt && (failure || isOld(downloadedAt))) {
    const why = failure ?? 'Refresh it online, or name the target version.';
    reasons.push(`${name} is an older copy, read ${ageOf(downloadedAt)}, so newer releases may be missing. ${why}`);
  }
  return reasons;
}
