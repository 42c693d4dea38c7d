/** Finds the stretches of a lineage that have no notes. */

import { compareVersions, isPrerelease } from '../../parsers/version-order.ts';
import { groupBy } from '../../parsers/grouping.ts';
import { kindOfFile } from '../sources/file-names.ts';
import type { Gap, History, HistoryVersion } from './history.ts';
import type { Point, Route } from './lineage.ts';
import { isNextPatch, skipsLine, triple } from './numbering.ts';

interface Stretch {
  from: string;
  to: string;
  /** What lacks notes: the release `to` alone, all releases up to and including it, or any that come before it. */
  lacks: 'one' | 'all' | 'between';
}

/** Two neighbours on a lineage. */
interface Link {
  older: Point;
  newer: Point;
  /** The notes of `older`, else the last before it. */
  lastNotes: HistoryVersion | undefined;
}

export function findGaps(history: History, { start, steps }: Route): Gap[] {
  const missingIn = linkChecker(history);
  const stretches: Stretch[] = [];
  let older = start[0] as Point;
  let lastNotes = start.find(({ notes }) => notes)?.notes;
  for (const newer of steps.filter(needsNotes).reverse()) {
    const stretch = missingIn({ older, newer, lastNotes });
    const last = stretches.at(-1);
    if (stretch && last?.to === stretch.from && last.lacks !== 'between') {
      last.to = stretch.to;
      last.lacks = stretch.lacks === 'between' ? 'between' : 'all';
    } else if (stretch) stretches.push(stretch);
    older = newer;
    lastNotes = newer.notes ?? lastNotes;
  }
  return stretches.map((each) => ({ from: each.from, to: each.to, message: describe(each), fill: history.upstream }));
}

/** Whether the history could not know of `version`: it would lie where notes are missing, or on an unseen branch. */
export function isUncharted(history: History, points: Point[], version: string): boolean {
  const index = points.findIndex((point) => compareVersions(point.version, version) < 0);
  const [newer, older] = [points[index - 1], points[index]];
  if (!older) return true;
  if (!newer || newer.notes?.unreleased) return false;
  if (newer.notes?.ancestor !== undefined) return !older.notes;
  const lastNotes = points.slice(index).find(({ notes }) => notes)?.notes;
  const stretch = linkChecker(history)({ older, newer, lastNotes });
  return stretch !== undefined && stretch.lacks !== 'one';
}

/**
 * Changelogs often leave pre-releases out, and the notes that follow cover them, unless those start from there.
 * A post-release of PEP 440 changes no code.
 */
function needsNotes({ version, notes }: Point, index: number, steps: Point[]): boolean {
  const next = steps[index - 1];
  if (notes || next?.notes?.ancestor !== undefined) return true;
  return isPrerelease(version) ? !next : !/post\d*$/.test(version);
}

function linkChecker(history: History): (link: Link) => Stretch | undefined {
  const versionsByFile = groupBy(history.versions, ({ file }) => [file]);

  const isKindFile = (file: string): boolean => kindOfFile(history.documents.get(file)?.path ?? '') !== undefined;
  const hasChangelog = [...versionsByFile.keys()].some((file) => !isKindFile(file));
  /** `deprecations.md` does not stand in for the changelog beside it. */
  const isOnlyOneKind = (notes: HistoryVersion): boolean => hasChangelog && !notes.unreleased && isKindFile(notes.file);

  /** Whether releases that nothing here names may lie just before `notes`. */
  function mayHideReleases({ older, lastNotes }: Link, notes: HistoryVersion): boolean {
    // Notes that name their ancestor cover all since. An ancestor inside the range is a step of its own.
    if (notes.ancestor !== undefined || isNextPatch(older.version, notes.version)) return false;
    // The notes begin here. Only tags or a registry can say that nothing came in between.
    if (!lastNotes) return !older.listed || skipsLine(older.version, notes.version);
    // A typed version is no witness to what follows it, and may prove that a whole major has no notes.
    const majors = [lastNotes, older, notes].map(({ version }) => triple(version)[0]);
    if (!older.listed && !notes.unreleased && new Set(majors).size === majors.length) return true;
    if (!skipsLine((older.listed ? older : lastNotes).version, notes.version)) return false;
    // Authors do skip numbers. A jump is suspect only where one file of many versions ends and another begins.
    const [before = [], after = []] = [versionsByFile.get(lastNotes.file), versionsByFile.get(notes.file)];
    const isSeam = before[0] === lastNotes && after.at(-1) === notes;
    return isSeam && (history.partial !== undefined || before.length > 1 || after.length > 1);
  }

  return (link) => {
    const { older, newer } = link;
    const ends = { from: older.version, to: newer.version };
    if (newer.notes && isOnlyOneKind(newer.notes)) return { ...ends, lacks: 'one' };
    if (newer.notes) return mayHideReleases(link, newer.notes) ? { ...ends, lacks: 'between' } : undefined;
    // A date comes from tags or a registry, which would list any release in between as well.
    const isNext = isNextPatch(older.version, newer.version) || (older.listed && newer.date !== null);
    return { ...ends, lacks: isNext ? 'one' : 'all' };
  };
}

function describe({ from, to, lacks }: Stretch): string {
  if (lacks === 'one') return `There are no notes for ${to}.`;
  if (lacks === 'all') return `There are no notes for the releases after ${from}, up to and including ${to}.`;
  return `There are no notes for any releases between ${from} and ${to}.`;
}
