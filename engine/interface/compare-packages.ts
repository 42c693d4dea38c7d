/** The differences between two versions of a whole package. */

import pMap from 'p-map';
import { compareSubjects } from '../../parsers/interface/compare.ts';
import type { InterfaceChange, PackageInterface, SubjectRef } from '../../parsers/interface/model.ts';
import { checkpoint, type Task } from '../task.ts';

export interface PackageComparison {
  changes: InterfaceChange[];
  /** The subjects that could not be compared. */
  unchecked: { subject: SubjectRef; reason: string }[];
}

const AT_ONCE = 8;

/** Follows no redirect: a subject that has moved is `removed`. An argument that can be read too has each change once. */
export async function comparePackages(
  old: PackageInterface,
  next: PackageInterface,
  task: Task = {},
): Promise<PackageComparison> {
  const listed = [...(await old.subjects()), ...(await next.subjects())];
  const subjects = [...new Map(listed.map((ref) => [`${ref.type} ${ref.name}`, ref])).values()];
  const results = await pMap(
    subjects,
    async (subject, done) => {
      await checkpoint(task, { message: 'Comparing interfaces', done, total: subjects.length });
      return compareOne(old, next, subject);
    },
    { concurrency: AT_ONCE },
  );
  return {
    changes: results.flatMap((result) => result.changes ?? []),
    unchecked: results.flatMap((result) => result.unchecked ?? []),
  };
}

async function compareOne(
  old: PackageInterface,
  next: PackageInterface,
  subject: SubjectRef,
): Promise<Partial<PackageComparison>> {
  const [before, after] = [await old.subject(subject), await next.subject(subject)];
  const whole = { subject, path: [], side: 'input' as const };
  const unchecked = (reason: string): Partial<PackageComparison> => ({ unchecked: [{ subject, reason }] });
  if (before.status === 'absent' && after.status === 'absent') return {};
  if (before.status === 'absent') {
    return { changes: [{ ...whole, action: 'added', breaking: false, certainty: old.certainty }] };
  }
  if (after.status === 'absent') {
    return { changes: [{ ...whole, action: 'removed', breaking: true, certainty: next.certainty }] };
  }
  if (after.status === 'unreadable') return unchecked(after.reason);
  if (before.status === 'unreadable') return unchecked(before.reason);
  if (before.status === 'undocumented') return {};
  if (after.status === 'undocumented') return unchecked(`${after.file} no longer describes its options.`);

  const changes = compareSubjects(before.subject, after.subject);
  const keyOf = ({ action, path }: InterfaceChange): string => `${action} ${path.join('.')}`;
  const inputs = new Set(changes.filter(({ side }) => side === 'input').map(keyOf));
  return { changes: changes.filter((change) => change.side === 'input' || !inputs.has(keyOf(change))) };
}
