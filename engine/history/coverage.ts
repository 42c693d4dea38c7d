/** Finds the stretches of a lineage that have no notes. */

import { compareVersions, isPrerelease } from '../../parsers/version-order.ts';
import type { Gap, History } from './history.ts';
import type { Point } from './lineage.ts';
import { isNextPatch, skipsLine } from './numbering.ts';

interface Stretch {
  from: string;
  to: string;
  /** Whether `to` itself lacks notes, or only what comes before it. */
  inclusive: boolean;
  /** Set where it is known to be just one release. */
  single: boolean;
}

/** `steps` are the releases after `from` on the way to the target, oldest first. */
export function findGaps(history: History, from: Point, steps: Point[]): Gap[] {
  const stretches: Stretch[] = [];
  // Pre-releases are often left out of a changelog, whose notes on the final release then cover them.
  const needed = steps.filter((step, index) => step.notes || !isPrerelease(step.version) || index === steps.length - 1);
  for (const [index, step] of needed.entries()) {
    const stretch = missingBefore(history, needed[index - 1] ?? from, step);
    const last = stretches.at(-1);
    if (!stretch) continue;
    if (last?.inclusive && last.to === stretch.from) Object.assign(last, stretch, { from: last.from, single: false });
    else stretches.push(stretch);
  }
  return stretches.map((stretch) => {
    const { from: after, to } = stretch;
    return { from: after, to, message: describe(stretch), fill: history.upstream };
  });
}

/** Whether the history could not know of `version`: it would lie where notes are missing, or on an unseen branch. */
export function isUncharted(history: History, points: Point[], version: string): boolean {
  const index = points.findIndex((point) => compareVersions(point.version, version) < 0);
  const [newer, older] = [points[index - 1], points[index]];
  if (!older) return true;
  if (!newer) return false;
  if (newer.notes?.ancestor !== undefined) return !older.notes;
  return missingBefore(history, older, newer)?.single === false;
}

function missingBefore(history: History, previous: Point, step: Point): Stretch | undefined {
  const stretch = { from: previous.version, to: step.version };
  if (!step.notes) return { ...stretch, inclusive: true, single: isSoleStep(history, previous, step) };
  // It covers all since its ancestor. An ancestor that is on the way is a step of its own.
  if (step.notes.ancestor !== undefined) return undefined;
  return mayLackReleases(history, previous, step) ? { ...stretch, inclusive: false, single: false } : undefined;
}

function isSoleStep(history: History, previous: Point, step: Point): boolean {
  const isListed = ({ version }: Point): boolean => history.releases.some((release) => release.version === version);
  return isNextPatch(previous.version, step.version) || (isListed(previous) && step.date !== null);
}

/** Whether releases that nothing here names may lie between two neighbours, of which the newer has notes. */
function mayLackReleases(history: History, previous: Point, step: Point): boolean {
  if (isNextPatch(previous.version, step.version)) return false;
  // A date with no notes is from tags or a registry, which would also list any release in between.
  if (!previous.notes && previous.date)
    return skipsLine(previous.version, step.version) && !hasOlderNotes(history, step);
  const before =
    previous.notes ?? history.versions.find(({ version }) => compareVersions(version, previous.version) < 0);
  if (!before) return true;
  if (!skipsLine(previous.version, step.version)) return false;
  // Authors do skip numbers. A jump is suspect only where one file of many versions ends and another begins.
  const isOfOneRelease = (file = ''): boolean => history.versions.filter((each) => each.file === file).length === 1;
  if (before.file === step.notes?.file) return false;
  return history.partial === true || !(isOfOneRelease(before.file) && isOfOneRelease(step.notes?.file));
}

function hasOlderNotes(history: History, step: Point): boolean {
  return history.versions.at(-1) !== step.notes;
}

function describe({ from, to, inclusive, single }: Stretch): string {
  if (single) return `There are no notes for ${to}.`;
  if (inclusive) return `There are no notes for the releases after ${from}, up to and including ${to}.`;
  return `There are no notes for any releases between ${from} and ${to}.`;
}
