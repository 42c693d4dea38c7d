/** For one dependency: its notes, the range to check, and what a collection holds at the two ends. */

import { highestMatch } from '../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../parsers/project/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { isSourceFailure } from '../failure.ts';
import { diffHistory } from '../history/diff.ts';
import { findRangeEnd } from '../history/find-version.ts';
import type { Diff, Gap } from '../history/history.ts';
import type { Task } from '../task.ts';
import { chosenNotes, findNotes, type Notes, type NotesContext } from './choose-notes.ts';
import { currentVersion, dialectOf, type Current } from './current-version.ts';
import { holdingsOf, type Holdings } from './findings/holdings.ts';
import { withInstalled } from './installed.ts';

/** What the user asked for this dependency. */
export interface Choice {
  from?: string;
  to?: string;
  notes?: string;
}

export interface Plan {
  dependency: Dependency;
  choice: Choice;
  notes?: Notes;
  /** Those that exist, newest first. */
  versions: string[];
  current: Current;
  /** Absent where there is no range to check. `notChecked` then says why. */
  diff?: Diff;
  notChecked?: string;
  before?: Holdings;
  after?: Holdings;
  /** Besides those of the diff. */
  gaps: Gap[];
}

export async function planUpgrade(declared: Dependency, choice: Choice, context: NotesContext): Promise<Plan> {
  const dependency = withInstalled(declared, context.copies);
  const suffices = (notes: Notes): boolean => {
    try {
      return (
        rangeOf(dependency, choice, notes).diff?.complete === true && (choice.to !== undefined || !notes.installedOnly)
      );
    } catch (error) {
      if (isSourceFailure(error)) return false;
      throw error;
    }
  };
  const notes =
    choice.notes === undefined
      ? await findNotes(dependency, suffices, context)
      : await chosenNotes(choice.notes, dependency.name, context);
  if (typeof notes === 'string') {
    return {
      dependency,
      choice,
      versions: [],
      current: currentVersion(dependency, [], choice.from),
      notChecked: notes,
      gaps: [],
    };
  }

  const plan: Plan = { dependency, choice, notes, ...rangeOf(dependency, choice, notes), gaps: [] };
  const { diff } = plan;
  if (!diff) return plan;
  if (notes.installedOnly && choice.to === undefined) {
    const message = `The only notes are those of the installed copy, so nothing is known of releases after ${diff.to}.`;
    plan.gaps.push({
      from: diff.to,
      to: 'latest',
      message: [message, ...notes.failures.slice(-1)].join(' '),
      fill: dependency.address,
    });
  }
  if (dependency.type === 'collection') {
    plan.before = await holdingsAt(diff.from, notes, diff, plan.gaps, context.task);
    // For a target past the notes, what is gone by their end is gone still.
    const end = plan.versions.find((version) => compareVersions(version, diff.to) <= 0);
    const last = end === plan.versions[0] && end !== undefined ? end : diff.to;
    plan.after = last === diff.from ? plan.before : await holdingsAt(last, notes, diff, plan.gaps, context.task);
  }
  return plan;
}

/** Throws where the user names a version that cannot exist. */
function rangeOf(
  dependency: Dependency,
  choice: Choice,
  { history, installedOnly }: Notes,
): Pick<Plan, 'versions' | 'current' | 'diff' | 'notChecked'> {
  const withdrawn = new Set(history.versions.filter(({ yanked }) => yanked).map(({ version }) => version));
  const versions = history.releases.map(({ version }) => version).filter((version) => !withdrawn.has(version));
  const newest = highestMatch(dialectOf(dependency), [], versions) ?? versions[0];
  // A version that is past the notes is a gap. One that falls between two known releases is a slip.
  const isPastNotes = (version: string): boolean => newest === undefined || compareVersions(version, newest) > 0;
  const typed = (version: string): string =>
    isPastNotes(version) ? findRangeEnd(history, version, () => true) : diffHistory(history, version, version).to;
  const target = choice.to === undefined ? undefined : typed(choice.to);

  const from = choice.from === undefined ? undefined : typed(choice.from);
  const unbounded = currentVersion(dependency, installedOnly && target ? [] : versions, from);
  // With nothing to hold it back, a project cannot already be past the target.
  const upToTarget = versions.filter((version) => target === undefined || compareVersions(version, target) <= 0);
  const current =
    unbounded.assumed || unbounded.version === null ? currentVersion(dependency, upToTarget, from) : unbounded;
  if (current.version === null) {
    return {
      versions,
      current,
      notChecked: `Its current version is not known: ${current.basis}. Choose the version to start from.`,
    };
  }
  const isAhead = target === undefined && isPastNotes(current.version);
  const diff = diffHistory(history, current.version, target ?? (isAhead ? current.version : newest), { exist: true });
  if (!isAhead) return { versions, current, diff };
  const message = `The notes end at ${newest ?? 'no release'}, before the current version.`;
  return {
    versions,
    current,
    diff: { ...diff, complete: false, gaps: [{ from: diff.from, to: 'latest', message, fill: dependency.address }] },
  };
}

/** A source that should know and cannot be asked leaves a gap. */
async function holdingsAt(
  version: string,
  { sources }: Notes,
  { from, to }: Diff,
  gaps: Gap[],
  task: Task,
): Promise<Holdings | undefined> {
  let failure: string | undefined;
  for (const source of sources) {
    try {
      const inventory = await source.inventory(version, task);
      if (inventory) return holdingsOf(inventory);
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failure ??= error.message;
    }
  }
  if (failure) gaps.push({ from, to, message: `The plugins and routing of ${version} could not be read. ${failure}` });
  return undefined;
}
