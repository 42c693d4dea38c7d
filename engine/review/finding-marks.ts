/** The marks on a project's findings. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../parsers/grouping.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { DependencyImpact, ImpactReport, Mark, MarkChange, MarkOffer, MarkTarget } from '../api.ts';
import type { Orphan, ProjectReview } from '../api.ts';
import { findingTarget, format1Scope, matchMarks, withFindingMark, type FindingTarget } from './attach-findings.ts';
import { mostAlike } from './edits.ts';
import { readMarkFolder, writeMarkFolder } from './mark-files.ts';
import { dependencyMarks, findingFolder, projectMarks } from './marks.ts';
import { MOST_SUGGESTIONS } from './orphans.ts';
import { changedMark, isCleared, markKey, newest, replacedMark, subjectOf, toMark } from './stored-mark.ts';
import type { StoredMark } from './stored-mark.ts';

interface Matched {
  dependency: DependencyImpact;
  targets: FindingTarget[];
  /** For each target. */
  marks: (StoredMark | undefined)[];
}

/** `partial` says that the report leaves out some of the project's dependencies, whose marks are then no orphans. */
export async function withReviews<Report extends ImpactReport>(
  report: Report,
  home: string,
  { partial = false }: { partial?: boolean } = {},
): Promise<Report & ProjectReview> {
  const { project } = report;
  const matched: Matched[] = [];
  for (const dependency of report.dependencies) {
    const folder = findingFolder(home, dependency.name, project);
    const findings = [...dependency.findings, ...(dependency.waived ?? [])];
    const targets = findings.map((finding) => findingTarget(project, dependency.name, finding));
    await migrateMarks(home, folder, targets);
    matched.push({ dependency, targets, marks: matchMarks(readMarkFolder(home, folder).values(), targets) });
  }
  const reviews = matched.map(({ dependency, targets, marks }) => {
    const reviewed = targets.map((target, index) => {
      const mark = marks[index];
      return [target.id, withFindingMark(target, mark, marks.indexOf(mark) !== marks.lastIndexOf(mark))];
    });
    return [dependency.name, Object.fromEntries(reviewed)];
  });
  return {
    ...report,
    reviews: Object.fromEntries(reviews),
    orphans: orphansOf(projectMarks(home, project), matched, partial),
    offers: offersFor(home, project, matched),
  };
}

/** An orphaned mark of format 1 is the one target that has no `finding`. */
export function currentFindingMark(home: string, project: string, target: MarkTarget): StoredMark | undefined {
  const marks = readMarkFolder(home, findingFolder(home, target.source, project));
  return newest(
    [markKey(target), target.markedId].map((key) => marks.get(key ?? '')).filter((mark) => !mark?.replaced),
  );
}

export async function markFinding(
  home: string,
  project: string,
  target: MarkTarget,
  change: MarkChange,
): Promise<Mark | null> {
  const folder = findingFolder(home, target.source, project);
  const mark = changedMark(subjectOf(target), currentFindingMark(home, project, target), change);
  await writeMarkFolder(home, folder, [mark]);
  const inherited = target.isMarkShared ? undefined : readMarkFolder(home, folder).get(target.markedId ?? '');
  if (inherited && !inherited.replaced) await writeMarkFolder(home, folder, [replacedMark(inherited)]);
  return withFindingMark(target, mark).mark ?? null;
}

/**
 * Gives each mark of format 1 the keys and uses of its finding, once that is seen. The new mark is written first and
 * keeps the old one's time, so two processes may do this together, and a change that is made meanwhile wins.
 */
async function migrateMarks(home: string, folder: string, targets: FindingTarget[]): Promise<void> {
  const marks = matchMarks(readMarkFolder(home, folder).values(), targets);
  const pairs = targets.flatMap((target, index) => {
    const old = marks[index];
    return old && !old.finding && !isCleared(old) ? [{ target, old }] : [];
  });
  if (pairs.length === 0) return;
  const migrated = pairs.map(({ target, old }) => ({ ...old, id: target.id, finding: format1Scope(old, target) }));
  await writeMarkFolder(home, folder, migrated);
  await writeMarkFolder(
    home,
    folder,
    pairs.map(({ old }) => replacedMark(old)),
  );
}

function orphansOf(marks: StoredMark[], matched: Matched[], partial: boolean): Orphan[] {
  const shown = new Set(matched.flatMap((each) => each.marks));
  return marks.flatMap((mark) => {
    const { dependency, targets = [] } = matched.find((each) => each.dependency.name === mark.source) ?? {};
    if (shown.has(mark) || (dependency ? mayReturn(mark, dependency) : partial)) return [];
    const suggestions = mostAlike(mark.text, targets, MOST_SUGGESTIONS);
    return [{ target: subjectOf(mark), mark: toMark(mark), suggestions }];
  });
}

/** A finding that was not looked for is not gone. */
function mayReturn({ version }: StoredMark, { notChecked, to }: DependencyImpact): boolean {
  return notChecked !== undefined || to === null || compareVersions(version, to) > 0;
}

/**
 * Marks are offered and not shared, since two clones of one template may be two projects. Another folder is offered
 * where its marks fit, and it is gone, has the same name or has the same uses.
 */
function offersFor(home: string, project: string, matched: Matched[]): MarkOffer[] {
  const fits = matched.flatMap(({ dependency, targets, marks }) => {
    const byProject = groupBy(dependencyMarks(home, dependency.name), (mark) => [mark.project ?? project]);
    byProject.delete(project);
    return [...byProject].flatMap(([folder, theirs]) =>
      matchMarks(theirs, targets).flatMap((mark, index) =>
        mark && !marks[index] ? [{ folder, hasSameUses: hasSameUses(mark, targets[index]) }] : [],
      ),
    );
  });
  return [...groupBy(fits, ({ folder }) => [folder])]
    .filter(
      ([folder, own]) =>
        own.some((fit) => fit.hasSameUses) || path.basename(folder) === path.basename(project) || !existsSync(folder),
    )
    .map(([folder, own]) => ({ project: folder, count: own.length }))
    .sort((a, b) => b.count - a.count);
}

/** A general finding is the same in every project. */
function hasSameUses({ finding }: StoredMark, target: FindingTarget | undefined): boolean {
  return finding?.level !== 'general' && finding?.uses.join('\n') === target?.finding.uses.join('\n');
}
