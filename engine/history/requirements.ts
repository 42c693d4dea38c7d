/** The minimum versions of other software that a range raises, each with its scope. */

import { parseConstraint } from '../../parsers/constraints/constraint.ts';
import { pythonScopesIn } from '../../parsers/facts/requirements.ts';
import { sentencesOf } from '../../parsers/facts/sentences.ts';
import { CONTROLLER_PYTHON, TARGET_PYTHON } from '../../parsers/facts/software.ts';
import { isCollectionName } from '../../parsers/galaxy-address.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Entry, Requirement } from '../../parsers/model.ts';
import { compareVersions, isPrerelease, versionKey } from '../../parsers/version-order.ts';
import type { DeclaredRequirement } from '../sources/snapshot.ts';
import type { DiffEntry, FinalRequirement, History } from './history.ts';
import type { Point, Route } from './lineage.ts';

/** What the range's entries say, corrected by what its releases' own files say. */
export function rangeRequirements(history: History, route: Route, entries: DiffEntry[]): FinalRequirement[] {
  const stated = statedIn(entries);
  const general = new Map(stated.filter(({ subjects }) => !subjects).map((each) => [each.name, each]));
  for (const [name, declared] of groupBy(history.requirements ?? [], (each) => [each.name])) {
    const corrected = correct(general.get(name), declared, route);
    if (corrected) general.set(name, corrected);
    else general.delete(name);
  }
  return summarise([...general.values()], stated);
}

/**
 * The highest minimums in some entries, those for every user first. To narrow a diff's requirements to some of its
 * entries, pass them as `ofWholeDiff`: what holds for every user stays.
 */
export function finalRequirements(entries: DiffEntry[], ofWholeDiff?: FinalRequirement[]): FinalRequirement[] {
  const stated = statedIn(entries);
  const general = (ofWholeDiff ?? stated).filter(({ subjects }) => !subjects);
  return summarise(general, stated);
}

/** The highest for each name and scope. `entries` are newest first, so of equal minimums the earliest is kept. */
function statedIn(entries: DiffEntry[]): FinalRequirement[] {
  const highest = new Map<string, FinalRequirement>();
  for (const { entry, version } of entries) {
    for (const requirement of entry.requirements?.map((each) => withEntryScope(each, entry)) ?? []) {
      const subjects = scopeOf(entry, requirement);
      const key = [requirement.name, ...subjects].join(' ');
      const final = { ...requirement, version, ...(subjects.length > 0 && { subjects }) };
      if (covers(requirement, highest.get(key))) highest.set(key, final);
    }
  }
  return [...highest.values()];
}

/** "Removed Python 3.10 on the controller. Python 3.11 is required." */
function withEntryScope(requirement: Requirement, { text }: Entry): Requirement {
  const [name, other] = requirement.name === 'python' ? pythonScopesIn(text.toLowerCase()) : [];
  return name && !other ? { ...requirement, name } : requirement;
}

/** The modules that a requirement holds for, else its collection in a combined changelog. None means every user. */
function scopeOf(entry: Entry, { name }: Requirement): string[] {
  const { group = '', form, kind } = entry;
  let subjects = entry.subjects.filter((subject) => subject !== 'ansible' && subject !== 'ansible-core');
  if (form === 'prose' && kind === 'note') {
    // A release's summary goes from one topic to the next.
    const [word = ''] = name.split(/[ -]/);
    const sentences = sentencesOf(entry).filter(({ lower }) => lower.includes(word));
    subjects = subjects.filter((subject) => sentences.some(({ written }) => written.includes(subject)));
  }
  if (!isCollectionName(group)) return subjects;
  const collection = group.toLowerCase();
  const qualified = subjects.map((subject) => (subject.startsWith(collection) ? subject : `${collection}.${subject}`));
  return qualified.length > 0 ? qualified : [collection];
}

/** A file is exact for its own release, and a lower bound for later ones. Undefined where the range raises nothing. */
function correct(
  stated: FinalRequirement | undefined,
  declared: DeclaredRequirement[],
  { start, steps }: Route,
): FinalRequirement | undefined {
  const byVersion = new Map(declared.map((each) => [versionKey(each.version), each]));
  const minimumsAt = (points: Point[]): FinalRequirement[] =>
    points.flatMap(({ version }) => {
      const { name, constraint = '' } = byVersion.get(versionKey(version)) ?? {};
      const minimum = parseConstraint('python', constraint)?.find(({ operator }) => operator === '>=')?.version;
      return name && minimum ? [{ name, minimum, version }] : [];
    });

  const [inRange, [before]] = [minimumsAt(steps), minimumsAt(start.slice(0, 1))];
  const [last] = inRange;
  if (!last) return stated;
  const order = stated ? compareVersions(stated.minimum, last.minimum) : -1;
  if (order > 0 && last.version !== steps[0]?.version) return stated;
  if (before && covers(before, last)) return undefined;
  if (order === 0) return stated;
  // Where a file asks for less than the notes, only another file can show that it asks for more than before.
  const isRaised = before !== undefined || (stated && order < 0) || inRange.some((each) => !covers(each, last));
  if (!isRaised) return undefined;
  const first = inRange.findLast((each) => compareVersions(each.minimum, last.minimum) === 0) ?? last;
  const previous = steps[steps.findIndex(({ version }) => version === first.version) + 1] ?? start[0];
  const isExact = previous && (isPrerelease(previous.version) || byVersion.has(versionKey(previous.version)));
  return isExact ? first : { ...first, undated: true };
}

/** Adds to `general` the scoped minimums that ask for more, and names those that are alike together. */
function summarise(general: FinalRequirement[], stated: FinalRequirement[]): FinalRequirement[] {
  const named = (name: string): FinalRequirement | undefined => general.find((each) => each.name === name);
  const [python, controller, targets] = ['python', CONTROLLER_PYTHON, TARGET_PYTHON].map(named);
  const isCovered = (own: Requirement): boolean =>
    covers(named(own.name), own) ||
    (own.name === 'python' && covers(controller, own) && covers(targets, own)) ||
    (own.name.startsWith('python on ') && covers(python, own));

  const forAll = general.flatMap((each) => {
    if (each === controller || each === targets) return covers(python, each) ? [] : [each];
    if (each !== python || covers(python, controller)) return [each];
    // The controller has a higher minimum of its own, so this one is left for the targets.
    return covers(python, targets) ? [{ ...each, name: TARGET_PYTHON }] : [];
  });
  const scoped = stated.filter((each) => each.subjects && !isCovered(each));
  const alike = groupBy(scoped, ({ name, minimum, version }) => [`${name} ${minimum} ${version}`]);
  return [...forAll, ...[...alike.values()].map((same) => same.reduce(withSubjectsOf))];
}

function withSubjectsOf(one: FinalRequirement, { subjects = [] }: FinalRequirement): FinalRequirement {
  return { ...one, subjects: [...new Set([...(one.subjects ?? []), ...subjects])] };
}

/** Whether meeting `one` meets `other` too. */
function covers(one: Requirement | undefined, other: Requirement | undefined): boolean {
  return !other || (one !== undefined && compareVersions(one.minimum, other.minimum) >= 0);
}
