/** Checks each use against the target's interface, and against what has changed in it. */

import { groupBy } from '../../../parsers/grouping.ts';
import { checkOptions, resolvePath } from '../../../parsers/interface/check.ts';
import { compareSubjects } from '../../../parsers/interface/compare.ts';
import type {
  PackageInterface,
  Subject as Described,
  SubjectLookup,
  SubjectRef,
} from '../../../parsers/interface/model.ts';
import type { Option, Use } from '../../../parsers/project/model.ts';
import { rememberingLast } from '../../../parsers/remember.ts';
import type { Evidence } from '../../api.ts';
import { interfaceRemedy, optionOfAlias } from '../../fixes/interface-remedy.ts';
import { entriesNaming } from '../../interface/announcements.ts';
import { once } from '../../interface/package.ts';
import { checkpoint } from '../../task.ts';
import {
  isNote,
  shownBy,
  type Change,
  type Collected,
  type CurrentUse,
  type EvidenceProvider,
  type Subject,
  type Upgrade,
} from '../change.ts';
import { filesFailure, lastKnown, orUnchecked } from '../files.ts';
import { lastStep } from '../match/find-options.ts';
import { evidenceOf } from '../notes/notes.ts';
import { breaksOf, type Break, type UseFacts } from './breaks.ts';
import { outdatedInterface } from './outdated.ts';
import { reviewAbsent, reviewNote } from './review-notes.ts';

export interface Interface extends Pick<PackageInterface, 'certainty' | 'subjects'> {
  /** Undefined where other evidence speaks for that subject. */
  subject(ref: SubjectRef): Promise<SubjectLookup | undefined>;
}

export interface InterfaceReader {
  /** Undefined where the sources hold no interface for that version. */
  open(upgrade: Upgrade, version: string, end: 'before' | 'after'): Promise<Interface | undefined>;
  /** Where that is not the use's own type and name. */
  refOf?(use: Use): SubjectRef;
  /** The tool itself enforces the interface, so the target alone proves what is missing or cannot be read. */
  enforced?: boolean;
  /** Whether a required option of this use may be given somewhere else. */
  hasOtherInputs?(use: Use): boolean;
}

export function interfaceEvidence(reader: InterfaceReader): EvidenceProvider {
  return async (upgrade): Promise<Collected> => {
    const { diff, subjects, task } = upgrade;
    if (subjects.length === 0) return { changes: [] };
    const unchecked: string[] = [];
    const version = lastKnown(upgrade, diff.to);
    const open = (at: string, end: 'before' | 'after'): Promise<Interface | undefined> =>
      orUnchecked(() => reader.open(upgrade, at, end), filesFailure(at), unchecked);
    const target = await open(version, 'after');
    if (!target) return { changes: [], unchecked };
    if (reader.enforced && target.certainty === 'exact')
      unchecked.push(...(await outdatedInterface(diff, () => target.subjects())));
    const current = once(async (since) => (since === version ? undefined : open(since, 'before')));

    const changes: Change[] = [];
    const known = new Map<Option[], UseFacts>();
    const absent = new Map<Option[], string>();
    const refOf = reader.refOf ?? ((use: Use): SubjectRef => use);
    for (const subject of subjects) {
      for (const uses of groupBy(subject.uses, (use) => [`${use.since} ${refOf(use).name}`]).values()) {
        await checkpoint(task);
        const [ref, { since }] = [refOf(uses[0]), uses[0]];
        const [old, next] = [await (await current(since))?.subject(ref), await target.subject(ref)];
        if (!next) continue;
        const before = old?.status === 'found' ? old.subject : undefined;
        for (const [lookup, at] of [
          [old, since],
          [next, version],
        ] as const) {
          if (lookup?.status === 'unreadable' && next.status !== 'absent')
            unchecked.push(`The interface of ${subject.description} in ${at} could not be read. ${lookup.reason}`);
        }
        if (next.status === 'undocumented' && before)
          unchecked.push(`${next.file} of ${version} no longer describes the options of ${subject.description}.`);
        if (next.status === 'absent' && (before || target.certainty === 'exact')) {
          const isSure = target.certainty === 'exact' || before?.certainty === 'exact';
          for (const use of uses) {
            changes.push(await removal(subject, use, ref, { version, isSure, before, target }));
            if (isSure && subject.name === undefined) absent.set(use.options, ref.name);
          }
        }
        if (next.status !== 'found') continue;

        const isExact = target.certainty === 'exact';
        const ends = endsOf(next.subject, before, version, reader.enforced === true && isExact, isExact || !before);
        for (const use of uses) {
          const facts = factsOf(use, ends, reader.hasOtherInputs?.(use) === true, subject.description);
          known.set(use.options, facts);
          for (const each of facts.breaks)
            if (!each.needsNote) changes.push({ ...changeOf(each, subject, facts, upgrade), uses: [use] });
        }
      }
    }
    return {
      changes,
      unchecked,
      interface: upgrade.current.version === version || (await current(diff.from)) ? 'compared' : 'target',
      aliasRemedy(use, path) {
        const facts = known.get(use.options);
        return facts && optionOfAlias(path, facts);
      },
      review(change, use, path) {
        const facts = known.get(use.options);
        const folder = absent.get(use.options);
        if (!isNote(change.evidence)) return undefined;
        return folder === undefined ? facts && reviewNote(change, path, facts) : reviewAbsent(change, folder, version);
      },
    };
  };
}

/** What is the same for all uses of a subject that are at one version. */
type Ends = Omit<UseFacts, 'use' | 'hasOtherInputs' | 'problems' | 'breaks'>;

const endsOf = rememberingLast(
  (after: Described, before: Described | undefined, version: string, enforced: boolean, isCurrent: boolean): Ends => {
    const differences = before ? compareSubjects(before, after) : [];
    return { version, before, after, enforced, isCurrent, differences };
  },
);

const factsOf = rememberingLast(
  (whole: CurrentUse, ends: Ends, hasOtherInputs: boolean, description: string): UseFacts => {
    const { before, after } = ends;
    // An action group's option is for those of the collection's modules that take it.
    const isOwn = ({ ofGroup, path }: Option): boolean =>
      !ofGroup ||
      [before, after].some((each) => each && resolvePath(each, path.replace(/\..*/, '')).status === 'found');
    const use = whole.options.every(isOwn) ? whole : { ...whole, options: whole.options.filter(isOwn) };
    const given = use.options
      // A role is given all the project's variables, and has a say on few.
      .filter(({ path, read }) => !after.open || read || resolvePath(after, path).fields.length > 0)
      .map((option) => ({ ...option, shape: option.form }));
    const problems = checkOptions(after, given, use.open);
    const facts: UseFacts = { ...ends, use, hasOtherInputs, problems, breaks: [] };
    facts.breaks = breaksOf(facts, description);
    return facts;
  },
);

function changeOf(broken: Break, subject: Subject, facts: UseFacts, upgrade: Upgrade): Change {
  const { use, version } = facts;
  const { action, found, text, doubt, replacement, keys = [] } = broken;
  const isGuess = action === 'default' && use.assumed;
  const names = found ? [lastStep(found.path), ...keys] : [];
  return {
    subject,
    action,
    found,
    predatesRange: broken.predatesRange,
    doubt: () =>
      doubt ?? (isGuess ? 'The project may have this default already, as its version is not known.' : undefined),
    keys: keys.map((name) => `${subject.key} ${name} ${action === 'default' ? 'default' : 'gone'}`),
    kind: action === 'removed' || action === 'deprecated' ? action : 'breaking',
    replacements: replacement === undefined ? [] : [{ name: replacement }],
    remedy: interfaceRemedy(broken, facts),
    ...shownBy('interface', version, text),
    related: notesOn(subject, names, upgrade),
  };
}

/** An entry that only mentions the option still explains the change. */
function notesOn({ name }: Subject, options: string[], { diff, history }: Upgrade): Evidence[] {
  return entriesNaming(diff.entries, name, options).map((each) => evidenceOf({ ...each, type: 'entry' }, history));
}

interface Absence {
  version: string;
  isSure: boolean;
  before: Described | undefined;
  target: Interface;
}

async function removal(subject: Subject, use: CurrentUse, ref: SubjectRef, absence: Absence): Promise<Change> {
  const { version, isSure, before, target } = absence;
  const text = `${ref.name || 'The root module'} is not in ${version}.`;
  const advised = new Set(before?.deprecated?.advice?.match(/\w+_\w+/g));
  const successors =
    advised.size === 0
      ? []
      : (await target.subjects()).filter(({ type, name }) => type === ref.type && advised.has(name));
  return {
    subject,
    uses: [use],
    action: 'removed',
    // One folder of a package may go while the others stay.
    ...(subject.name === undefined
      ? { found: { path: ref.name, sites: [use], because: `calls ${ref.name || 'the root'}` } }
      : { gone: true }),
    doubt: () => (isSure ? undefined : 'Only its documentation page shows that.'),
    kind: 'removed',
    replacements: successors.map(({ name }) => ({ name })),
    ...shownBy('interface', version, text),
  };
}
