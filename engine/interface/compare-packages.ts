/** The differences between two versions of a whole package. */

import pMap from 'p-map';
import { uniqueBy } from '../../parsers/grouping.ts';
import { fieldNamed } from '../../parsers/interface/check.ts';
import { compareSubjects } from '../../parsers/interface/compare.ts';
import type { Field, InterfaceChange, Subject, SubjectLookup, SubjectRef } from '../../parsers/interface/model.ts';
import { checkpoint, type Task } from '../task.ts';
import type { RoutedInterface } from './reader.ts';

export interface PackageChange extends InterfaceChange {
  /** The shared fragment that describes the option. */
  fragment?: string;
  /** The subject was only a redirect. */
  isOldName?: true;
}

export interface PackageComparison {
  /** Of either version. */
  subjects: SubjectRef[];
  changes: PackageChange[];
  /** The subjects that could not be compared. */
  unchecked: { subject: SubjectRef; reason: string }[];
}

type Outcome = { changes?: PackageChange[]; reason?: string };

const AT_ONCE = 8;
/** What leaving an option out has most likely meant all along. */
const BLANK = /^(?:false|no|""|\[\]|\{\}|null)$/i;

/** An argument that can be read too has each change once. `isWanted` saves reading the other subjects. */
export async function comparePackages(
  old: RoutedInterface,
  next: RoutedInterface,
  task: Task = {},
  isWanted: (subject: SubjectRef) => boolean = () => true,
): Promise<PackageComparison> {
  const listed = [...(await old.subjects()), ...(await next.subjects())];
  const subjects = uniqueBy(listed, ({ type, name }) => `${type} ${name}`);
  const results = await pMap(
    subjects.filter(isWanted),
    async (subject, done) => {
      await checkpoint(task, { message: 'Comparing interfaces', done, total: subjects.length });
      return { subject, ...(await compareRouted(old, next, subject)) };
    },
    { concurrency: AT_ONCE },
  );
  return {
    subjects,
    changes: results.flatMap(({ changes = [] }) => changes),
    unchecked: results.flatMap(({ subject, reason }) => (reason === undefined ? [] : [{ subject, reason }])),
  };
}

async function compareRouted(old: RoutedInterface, next: RoutedInterface, subject: SubjectRef): Promise<Outcome> {
  const [wasRedirect, redirect] = [old.redirectOf?.(subject), next.redirectOf?.(subject)];
  if (wasRedirect && wasRedirect.to === redirect?.to && !redirect.isLocal) return {};
  const before = wasRedirect ? undefined : await old.subject(subject);
  if (redirect && before?.status === 'absent') return {};
  const after = redirect ? await redirect.follow() : await next.subject(subject);

  const whole = { subject, path: [], side: 'input' as const, certainty: next.certainty };
  if (after?.status === 'absent') {
    const wasThere = wasRedirect?.isLocal ? await wasRedirect.follow() : before;
    const removal = { ...whole, action: 'removed' as const, breaking: true, isOldName: wasRedirect && (true as const) };
    return wasThere?.status === 'absent' ? {} : { changes: [removal] };
  }
  // The options behind an old name are compared under the name that they had then.
  if (!before) return {};
  if (before.status === 'absent') {
    return { changes: [{ ...whole, action: 'added', breaking: false, certainty: old.certainty }] };
  }
  const { changes = [], reason } = after ? compareLookups(before, after) : {};
  if (!redirect) return { changes, reason };
  const move = { ...whole, action: 'moved' as const, new: redirect.to, breaking: redirect.breaking };
  return { changes: [move, ...changes.filter(({ action }) => action !== 'added')], reason };
}

function compareLookups(before: SubjectLookup, after: SubjectLookup): Outcome {
  if (after.status === 'unreadable') return { reason: after.reason };
  if (before.status === 'unreadable') return { reason: before.reason };
  if (before.status !== 'found' || after.status === 'absent') return {};
  if (after.status === 'undocumented') return { reason: `${after.file} no longer describes its options.` };

  const changes = compareSubjects(before.subject, after.subject).map((change) =>
    isHarmless(change, before.subject, after.subject) ? { ...change, breaking: false } : change,
  );
  const keyOf = ({ action, path }: InterfaceChange): string => `${action} ${path.join('.')}`;
  const inputs = new Set(changes.filter(({ side }) => side === 'input').map(keyOf));
  const fragments = new Map(
    [after.subject, before.subject].flatMap(({ options, fragments: named = {} }) =>
      options
        .filter(({ name }) => Object.hasOwn(named, name))
        .flatMap(({ name, aliases = [] }) => [name, ...aliases].map((each) => [each, named[name]] as const)),
    ),
  );
  return {
    changes: changes.flatMap((change) => {
      if (change.side === 'output') return inputs.has(keyOf(change)) ? [] : [change];
      const fragment = fragments.get(change.path[0] ?? '');
      return [fragment === undefined ? change : { ...change, fragment }];
    }),
  };
}

/** What the files show, but hardly ever breaks a use. It is listed, and needs no announcement. */
function isHarmless(
  { action, path, side, certainty, old, new: next }: InterfaceChange,
  before: Subject,
  after: Subject,
): boolean {
  const name = path.at(-1) ?? '';
  // By convention, it is for the package's own use.
  if (name.startsWith('_')) return true;
  if (certainty === 'exact') return false;
  if (action === 'default') return [old, next].every((value) => BLANK.test(value ?? 'null'));
  // An option and its alias have changed places.
  if (action === 'required') return path.length === 1 && fieldNamed(before.options, name)?.required === true;
  // Documentation of return values is often corrected by nesting them.
  return action === 'removed' && side === 'output' && after.openOutputs === true && holds(after.outputs, name);
}

function holds(fields: Field[] | undefined, name: string): boolean {
  return fields?.some((field) => field.name === name || holds(field.fields, name)) ?? false;
}
