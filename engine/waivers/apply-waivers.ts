/** Takes what is waived out of a report, and tells which waivers no longer hold or match. */

import type { Unread } from '../../parsers/project/model.ts';
import { cached } from '../../parsers/remember.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { someOf } from '../../parsers/wording.ts';
import type { DependencyImpact, Finding, ImpactReport, Place, StaleWaiver, WaivedFinding } from '../api.ts';
import type { ParsedWaiver } from './parse-waivers.ts';
import { severityOf } from './severity.ts';
import { WAIVER_FILE } from './waiver-file.ts';
import { causeOf, isAbout, isAtPath, type FindingWaiver, type PathWaiver } from './waiver.ts';

const EFFECT_WORDS = { warns: 'warns', unknown: 'needs checking', changes: 'changes what it does', fails: 'fails' };
const MAX_FILES = 3;

/** `partlyChecked` names the dependencies of which some roots or calls were left out. */
export function applyWaivers(report: ImpactReport, waivers: ParsedWaiver[], partlyChecked: string[]): ImpactReport {
  const ofFindings = waivers.filter((waiver) => 'id' in waiver);
  const ofPaths = waivers.filter((waiver) => 'path' in waiver);
  const paths = ofPaths.flatMap((waiver) => {
    const files = new Set(report.unreadFiles.filter((each) => covers(waiver, each)).map(({ file }) => file));
    return files.size > 0 ? [{ path: waiver.path, reason: waiver.reason, files: [...files] }] : [];
  });
  const stale = waivers.flatMap((waiver): StaleWaiver[] => {
    const { line, reason } = waiver;
    if ('path' in waiver)
      return isStalePath(waiver, report) ? [{ line, reason, id: waiver.path, path: waiver.path }] : [];
    const { id, dependency } = waiver;
    return !partlyChecked.includes(dependency) && isStale(waiver, report) ? [{ line, reason, id, dependency }] : [];
  });
  return {
    ...report,
    dependencies: report.dependencies.map((dependency) => withWaived(dependency, ofFindings)),
    unreadFiles: report.unreadFiles.filter((each) => !ofPaths.some((waiver) => covers(waiver, each))),
    waivers: { file: WAIVER_FILE, paths, stale },
  };
}

function covers({ path, causes }: PathWaiver, unread: Unread): boolean {
  return isAtPath(path, unread) && (causes?.includes(causeOf(unread)) ?? true);
}

function isStalePath({ path }: PathWaiver, { base, only, unreadFiles }: ImpactReport): boolean {
  return !base && !only && !unreadFiles.some((each) => isAtPath(path, each));
}

/** A finding that was not looked for is not gone. */
function isStale(waiver: FindingWaiver, { base, only, dependencies, unreadFiles }: ImpactReport): boolean {
  if (unreadFiles.some(({ file }) => Object.hasOwn(waiver.uses, file))) return false;
  const dependency = dependencies.find(({ name }) => name === waiver.dependency);
  if (!dependency) return base ? base.removed.includes(waiver.dependency) : !only;
  const { name, complete, notCompared, to, findings } = dependency;
  if (!complete || notCompared || to === null || compareVersions(waiver.target, to) > 0) return false;
  return !findings.some((each) => isAbout(waiver, name, each) && !isOfEarlierChange(waiver, each, dependency));
}

/** A default or a minimum can change again, under the same key. The project is then past the change that it waived. */
function isOfEarlierChange({ target }: FindingWaiver, finding: Finding, { from }: DependencyImpact): boolean {
  const canRepeat = finding.effect === 'changes' || finding.level === 'general';
  return (
    canRepeat && from !== null && compareVersions(from, target) >= 0 && compareVersions(finding.version, target) > 0
  );
}

function withWaived(dependency: DependencyImpact, all: FindingWaiver[]): DependencyImpact {
  const takeUse = lineCounter();
  const verdicts = new Map<Finding, Finding | WaivedFinding>();
  const { name, findings } = dependency;
  // One break gives two findings where some uses are sure and others are not. The one that was waived goes first.
  const rank = (finding: Finding): number =>
    Number(all.some((each) => each.dependency === name && each.id === finding.id));
  for (const finding of findings.toSorted((a, b) => rank(b) - rank(a))) {
    const waivers = all
      .filter((waiver) => isAbout(waiver, name, finding) && !isOfEarlierChange(waiver, finding, dependency))
      .sort((a, b) => Number(b.id === finding.id) - Number(a.id === finding.id));
    verdicts.set(finding, verdictOf(finding, waivers, takeUse));
  }
  const judged = findings.map((finding) => verdicts.get(finding) ?? finding);
  return {
    ...dependency,
    findings: judged.filter((finding) => !('reason' in finding)),
    waived: judged.filter((finding): finding is WaivedFinding => 'reason' in finding),
  };
}

function verdictOf(finding: Finding, waivers: FindingWaiver[], takeUse: TakeUse): Finding | WaivedFinding {
  const [first] = waivers;
  if (!first) return finding;
  const lapsed = (why: string): Finding => ({ ...finding, lapsedWaiver: { reason: first.reason, why } });
  const fitting = waivers.filter((waiver) => severityOf(waiver) >= severityOf(finding));
  if (fitting.length === 0) {
    const words = ({ effect }: Pick<Finding, 'effect'>): string => (effect ? `"${EFFECT_WORDS[effect]}"` : '"general"');
    return lapsed(`It has become worse since it was waived: from ${words(first)} to ${words(finding)}.`);
  }
  const covering = finding.uses.map((place) => fitting.find((waiver) => takeUse(waiver, place)));
  const added = new Set(finding.uses.filter((_, index) => !covering[index]).map(({ file }) => file));
  if (added.size > 0) return lapsed(`It has a new use since it was waived, in ${someOf([...added], MAX_FILES)}.`);
  const used = covering.length > 0 ? covering : fitting.slice(0, 1);
  return { ...finding, reason: [...new Set(used.map((waiver) => waiver?.reason))].join('; ') };
}

/** Takes one of a waiver's uses for a place, if it has one left. */
type TakeUse = (waiver: FindingWaiver, place: Place) => boolean;

/** A waiver covers as many lines as it counts, however the evidence at hand divides them among findings. */
function lineCounter(): TakeUse {
  const taken = new Map<FindingWaiver, Map<string, Set<number>>>();
  return (waiver, { file, code, line }) => {
    const byName = cached(taken, waiver, () => new Map<string, Set<number>>());
    const lines = cached(byName, `${file}\0${code}`, () => new Set<number>());
    if (lines.size < (waiver.uses[file]?.[code] ?? 0)) lines.add(line);
    return lines.has(line);
  };
}
