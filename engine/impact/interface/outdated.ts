/** A schema does not say which version it is of, and the one at hand before an upgrade is the current version's. */

import type { SubjectRef } from '../../../parsers/interface/model.ts';
import { someOf } from '../../../parsers/wording.ts';
import type { Diff } from '../../history/history.ts';

const NEW_SUBJECT = /^new (?:resource|data source):? (\w+_\w+)/i;

/** A sentence, where the target's interface lacks most of what the notes of the range call new. */
export async function outdatedInterface(diff: Diff, subjects: () => Promise<SubjectRef[]>): Promise<string[]> {
  const added = diff.downgrade ? [] : diff.entries.flatMap(({ entry }) => NEW_SUBJECT.exec(entry.text)?.[1] ?? []);
  if (added.length === 0) return [];
  const present = new Set((await subjects()).map(({ name }) => name));
  const lacking = added.filter((name) => !present.has(name));
  if (lacking.length <= added.length / 2) return [];
  return [
    `The schema seems to be older than ${diff.to}: it lacks ${someOf(lacking, 3)}. Give the schema of the target version.`,
  ];
}
