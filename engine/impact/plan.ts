/** For one dependency: its notes, and the range to check. */

import type { GroupTest } from '../../parsers/lazy-sections.ts';
import type { Dependency, Unread } from '../../parsers/project/model.ts';
import { rememberingLast } from '../../parsers/remember.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { ImpactRequest } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import type { Bump } from '../gate/bumps.ts';
import { diffHistory } from '../history/diff.ts';
import { findRangeEnd } from '../history/find-version.ts';
import type { Diff, Gap, History } from '../history/history.ts';
import { checkpoint } from '../task.ts';
import { currentVersion, earliestNeeded, resolvedTarget, type Current } from './current-version.ts';
import type { DependencyType, Ecosystem } from './ecosystem.ts';
import { chosenNotes, findNotes, type Notes, type NotesContext } from './find-notes.ts';

/** What the user asked for a dependency. */
export interface Choice {
  from?: string;
  to?: string;
  notes?: string[];
  /** With no `from`, how far back the notes are needed. */
  rangeFrom?: string;
  /** What changed since the git base. It gives the ends of the range that the user did not. */
  bump?: Bump;
  /** The parts of combined notes that are needed. */
  groups?: GroupTest;
}

export interface Planner extends NotesContext {
  request: ImpactRequest;
  ecosystem: Ecosystem;
  /** Those of the project's selected dependencies, by name. */
  plans: Map<string, Plan>;
  /** False for what `base` or `only` leave out. */
  isSelected(dependency: Dependency): boolean;
  /** The project's other dependencies, by name. Their notes are fetched only if `planOf` asks. */
  skipped: Map<string, { dependency: Dependency; plan?: Promise<Plan> }>;
  /** By dependency name. */
  choices: ReadonlyMap<string, Choice>;
  /** Takes the places in the project that turn out not to be checkable. */
  unread: Unread[];
  /** A file's text as it was scanned. */
  textOf(file: string): string | undefined;
}

export interface Plan {
  dependency: Dependency;
  type: DependencyType;
  choice: Choice;
  planner: Planner;
  notes?: Notes;
  /** Those that exist, newest first. */
  versions: string[];
  current: Current;
  /** Absent where there is no range to check. `notChecked` then says why. */
  diff?: Diff;
  notChecked?: string;
  /** Why it was left alone, as a sentence: nobody asked for its upgrade. */
  notCompared?: string;
}

type Range = Pick<Plan, 'versions' | 'current' | 'diff' | 'notChecked'>;

export function typeOf({ type }: Dependency, { types }: Ecosystem): DependencyType {
  const found = types[type];
  if (!found) throw new Error(`No ecosystem describes dependencies of the type ${type}.`);
  return found;
}

/** Adds to `planner.plans`, or to `planner.skipped`. */
export async function planEach(dependencies: Dependency[], planner: Planner): Promise<void> {
  for (const [done, dependency] of dependencies.entries()) {
    if (!planner.isSelected(dependency)) {
      if (!planner.skipped.has(dependency.name)) planner.skipped.set(dependency.name, { dependency });
      continue;
    }
    const message = `Finding the notes of ${dependency.name}`;
    await checkpoint(planner.task, { message, done, total: dependencies.length });
    planner.plans.set(dependency.name, await planUpgrade(dependency, planner));
  }
}

/** The plan of one of the project's dependencies, selected or not. */
export async function planOf(name: string, planner: Planner): Promise<Plan | undefined> {
  const skipped = planner.skipped.get(name);
  return planner.plans.get(name) ?? (skipped && (skipped.plan ??= planUpgrade(skipped.dependency, planner)));
}

export async function planUpgrade(
  dependency: Dependency,
  planner: Planner,
  choice = planner.choices.get(dependency.name) ?? {},
): Promise<Plan> {
  const type = typeOf(dependency, planner.ecosystem);
  const asked = { dependency, type, choice, planner };
  const before = atStart(asked);
  const withoutNotes = (notChecked: string): Plan => {
    const current = currentVersion(before, type.versioning, [], choice.from);
    return { ...asked, versions: [], current, notChecked };
  };
  const problem = choice.bump?.problems.find(({ end }) => choice[end] === undefined);
  if (problem) return withoutNotes(problem.text);
  const suffices = (notes: Notes): boolean => {
    try {
      return rangeOf(asked, notes).diff?.complete === true;
    } catch (error) {
      if (isSourceFailure(error)) return false;
      throw error;
    }
  };
  const from = choice.from ?? choice.rangeFrom ?? earliestNeeded(before, type.versioning);
  const wanted = {
    dependency,
    type,
    suffices,
    range: { from: type.skipsOlderNotes ? from : undefined, to: choice.to },
  };
  const notes = await (choice.notes?.length ? chosenNotes(choice.notes, wanted, planner) : findNotes(wanted, planner));
  return typeof notes === 'string' ? withoutNotes(notes) : { ...asked, notes, ...rangeOf(asked, notes) };
}

/** The dependency as it is declared at the start of the range. */
function atStart({ dependency, choice: { bump } }: Pick<Plan, 'dependency' | 'choice'>): Dependency {
  return bump ? { ...dependency, scopes: bump.before } : dependency;
}

/** A plan asks more than once, and the app plans again at each save. */
const diffOf = rememberingLast((history: History, from: string, to: string | undefined, groups?: GroupTest) =>
  diffHistory(history, from, to, { exist: true, groups }),
);

/** Throws where the user names a version that cannot exist. */
function rangeOf({ dependency, type, choice }: Pick<Plan, 'dependency' | 'type' | 'choice'>, notes: Notes): Range {
  const { history, installedOnly, failures } = notes;
  const withdrawn = new Set(history.versions.filter(({ yanked }) => yanked).map(({ version }) => version));
  const versions = history.releases.map(({ version }) => version).filter((version) => !withdrawn.has(version));
  const newest = type.versioning.highestMatch([], versions) ?? versions[0];
  // A version that is past the notes is a gap. One that falls between two known releases is a typo.
  const isPastNotes = (version: string): boolean => newest === undefined || compareVersions(version, newest) > 0;
  const typed = (version: string): string =>
    isPastNotes(version) ? findRangeEnd(history, version, () => true) : diffHistory(history, version, version).to;
  const { bump } = choice;
  // What the project's own files name is taken to exist.
  const named = choice.to === undefined || choice.to === bump?.version ? choice.to : typed(choice.to);
  const target = named ?? (bump && resolvedTarget(bump.after, type.versioning, versions));

  const from = choice.from === undefined ? (bump?.isNew ? target : undefined) : typed(choice.from);
  // An installed copy's notes list only what came before it, which says nothing of a constraint's highest match.
  const known = installedOnly && named ? [] : versions;
  const current = currentVersion(atStart({ dependency, choice }), type.versioning, known, from, target ?? newest);
  if (current.version === null) {
    const notChecked = `Its current version is not known: ${current.basis}. Choose the version to start from.`;
    return { versions, current, notChecked };
  }

  const isAhead = target === undefined && isPastNotes(current.version);
  const diff = diffOf(history, current.version, target ?? (isAhead ? current.version : newest), choice.groups);
  const after = (...message: string[]): Gap => ({
    from: diff.to,
    to: 'latest',
    message: message.join(' '),
    fill: dependency.address,
  });
  const gaps = isAhead
    ? [after(`The notes end at ${newest ?? 'no release'}, before the current version.`)]
    : [...diff.gaps];
  if (installedOnly && named === undefined) {
    const message = `The only notes are those of the installed copy, so nothing is known of releases after ${diff.to}.`;
    gaps.push(after(message, ...failures.slice(-1)));
  }
  return { versions, current, diff: { ...diff, gaps, complete: diff.complete && gaps.length === 0 } };
}
