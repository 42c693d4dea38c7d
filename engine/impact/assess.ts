/** What an upgrade does to a project. docs/impact.md describes the steps. */

import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy, uniqueBy } from '../../parsers/grouping.ts';
import { placeWords } from '../../parsers/impact-wording.ts';
import type { Dependency, ScanResult, Unread } from '../../parsers/project/model.ts';
import { cached } from '../../parsers/remember.ts';
import { unreadWords } from '../../parsers/wording.ts';
import type { DependencyImpact, ImpactReport, ImpactRequest } from '../api.ts';
import type { BaseComparison } from '../gate/base.ts';
import type { Bump } from '../gate/bumps.ts';
import { joinImpacts } from '../gate/join-impacts.ts';
import { isTool, selectionOf } from '../gate/selection.ts';
import type { Library } from '../library/library.ts';
import { scanProject } from '../project/scan-project.ts';
import { checkpoint, type Task } from '../task.ts';
import { applyWaivers } from '../waivers/apply-waivers.ts';
import { readWaiverFile } from '../waivers/waiver-file.ts';
import { isUnconstrained } from './current-version.ts';
import { dependencyImpact } from './dependency-impact.ts';
import type { DeclaredVersion, Ecosystem } from './ecosystem.ts';
import { placesOf } from './places.ts';
import { planEach, planUpgrade, typeOf, type Choice, type Plan, type Planner } from './plan.ts';

interface Scanned {
  ecosystem: Ecosystem;
  scan: ScanResult;
  /** With those that only the user names. */
  dependencies: Dependency[];
}

export interface Assessment {
  report: ImpactReport;
  /** The dependencies of which some roots or calls were left out, as they did not change. */
  partlyChecked: string[];
}

export async function assessImpact(
  request: ImpactRequest,
  ecosystems: readonly Ecosystem[],
  library: Library,
  task: Task = {},
): Promise<ImpactReport> {
  const { report, partlyChecked } = await assessWithoutWaivers(request, ecosystems, library, task);
  const file = await readWaiverFile(report.project);
  if (!file) return report;
  const waived = applyWaivers(report, file.waivers, partlyChecked);
  return { ...waived, complete: isComplete(waived) };
}

function isComplete({ filesScanned, unreadFiles, dependencies }: Omit<ImpactReport, 'complete'>): boolean {
  return filesScanned > 0 && unreadFiles.length === 0 && dependencies.every(({ complete }) => complete);
}

export async function assessWithoutWaivers(
  request: ImpactRequest,
  ecosystems: readonly Ecosystem[],
  library: Library,
  task: Task,
): Promise<Assessment> {
  const { settings } = library;
  const scanners = ecosystems.map(({ scan }) => scan);
  const project = await scanProject(request.project, scanners, settings, task);
  const { root, results, textOf } = project;
  const hasSupported = results.some(({ found, dependencies }) => found ?? dependencies.length > 0);
  // Another tool's YAML is read only to learn that it is not ours.
  const filesScanned = hasSupported ? project.filesScanned : 0;
  const scanned = ecosystems.flatMap((ecosystem, index) =>
    results.slice(index, index + 1).map((scan) => ({ ecosystem, scan, dependencies: [...scan.dependencies] })),
  );
  let base: BaseComparison | undefined;
  if (request.base !== undefined) {
    const { compareWithBase } = await import('../gate/base.ts');
    base = await compareWithBase(request.base, project, ecosystems, { ...task, settings });
  }
  const nameOf = (typed: string): string =>
    base?.removed.find((name) => name === typed.toLowerCase()) ?? dependencyNamed(typed, scanned, root).name;
  const only = request.only?.length ? [...new Set(request.only.map(nameOf))] : undefined;
  const choices = choicesOf(request, nameOf, base);
  const context = { root, library, task, request, textOf, choices, listed: await library.list(task) };

  const impacts: DependencyImpact[] = [];
  // The files of tools that no ecosystem reads cannot concern a check that is narrowed to some dependencies.
  const ofEcosystems = new Set(results.flatMap(({ unread }) => unread));
  const unread: Unread[] =
    hasSupported && (only || base) ? [] : project.unread.filter((each) => !ofEcosystems.has(each));
  for (const [index, { ecosystem, scan, dependencies }] of scanned.entries()) {
    const selection = selectionOf(dependencies, ecosystem, choices, only, base);
    if (dependencies.some(selection.isAsked) || !only) {
      const outside = (base?.outside[index] ?? []).filter(
        ({ dependency }) => selection.concerns(dependency) && choices.get(dependency.name)?.from === undefined,
      );
      unread.push(...(base?.unread[index] ?? []), ...outside.flatMap((each) => each.unread));
    }
    // What was not read of one ecosystem cannot concern the dependencies of another.
    if ((only || base) && !dependencies.some(selection.isSelected)) continue;
    unread.push(...scan.unread);

    const { isSelected } = selection;
    const planner: Planner = {
      ...context,
      ecosystem,
      isSelected,
      plans: new Map(),
      skipped: new Map(),
      copies: [],
      unread,
    };
    const planned = await (ecosystem.plan ?? planAll)({ ...scan, dependencies }, planner);
    const plans = planned.filter(selection.isReported);
    const declared = ecosystem.declaredVersions?.(scan) ?? [];
    for (const [done, plan] of plans.entries()) {
      const { name } = plan.dependency;
      const isMadeUp = plan.current.uses.length === 0 && !scan.dependencies.some((each) => each.name === name);
      if (isMadeUp && !plan.notes && choices.has(name)) throw unknownName(name, scanned, root);
      await checkpoint(task, { message: `Checking ${name}`, done, total: plans.length });
      impacts.push(await impactOfBumps(plan, base?.bumps.get(name)?.slice(1) ?? [], declared));
    }
  }

  const names = results.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
  // A mistyped name must not narrow a gate to nothing.
  const known = [
    ...names,
    ...(base?.removed ?? []),
    ...scanned.flatMap(({ dependencies }) =>
      dependencies.filter((each) => isUsed(each) || isTool(each)).map(({ name }) => name),
    ),
    ...impacts.flatMap(({ name, useCount, source }) => (useCount > 0 || source ? name : [])),
  ];
  for (const name of only ?? []) if (!known.includes(name)) throw unknownName(name, scanned, root);

  const isListed = (name: string): boolean =>
    (only?.includes(name) ?? true) && !impacts.some((each) => each.name === name);
  const changedOutside = base?.outside.flat().map(({ dependency }) => dependency.name) ?? [];
  const unchanged = results
    .flatMap(({ dependencies }) => dependencies)
    .filter(({ name }) => isListed(name) && !changedOutside.includes(name));
  const report = {
    project: root,
    requires: requiresOf(results),
    dependencies: impacts.sort(
      (a, b) => Number(!!a.notCompared) - Number(!!b.notCompared) || a.name.localeCompare(b.name, 'en'),
    ),
    filesScanned,
    unreadFiles: uniqueBy(unread, ({ file, line, reason }) => `${file}:${line}:${reason}`),
    base: base && {
      ref: base.ref,
      commit: base.commit,
      unchanged: unchanged.map(({ name }) => name).sort(),
      unpinned: unchanged.flatMap(({ name, scopes }) => (scopes.every(isUnconstrained) ? name : [])).sort(),
      removed: base.removed.filter(isListed).sort(),
    },
    only,
  };
  return { report: { ...report, complete: isComplete(report) }, partlyChecked: base?.partlyChanged ?? [] };
}

/** `more` are for the roots or calls that went to other versions than the plan's. */
async function impactOfBumps(plan: Plan, more: Bump[], declared: DeclaredVersion[]): Promise<DependencyImpact> {
  const { dependency, planner, choice } = plan;
  const first = await dependencyImpact(plan, declared);
  const others: DependencyImpact[] = [];
  for (const bump of more) {
    const to = choice.to === choice.bump?.version ? bump.version : choice.to;
    others.push(await dependencyImpact(await planUpgrade(dependency, planner, { ...choice, to, bump }), declared));
  }
  return joinImpacts(first, others);
}

function isUsed({ scopes }: Dependency): boolean {
  return scopes.some(({ uses }) => uses.length > 0);
}

function requiresOf(results: ScanResult[]): ImpactReport['requires'] {
  const requires = groupBy(
    results.flatMap((scan) => scan.requires),
    ({ name, constraint }) => [`${name} ${constraint}`],
  );
  return Array.from(requires.values(), (same) => {
    const [{ name, constraint }] = same;
    return { name, constraint, declaredAt: placesOf(same) };
  });
}

async function planAll({ dependencies }: ScanResult, planner: Planner): Promise<Plan[]> {
  await planEach(dependencies, planner);
  return [...planner.plans.values()];
}

/** By the dependency's own name. */
function choicesOf(
  request: ImpactRequest,
  nameOf: (typed: string) => string,
  base?: BaseComparison,
): Map<string, Choice> {
  const choices = new Map<string, Choice>();
  for (const [name, [bump]] of base?.bumps ?? []) choices.set(name, { bump, to: bump?.version });
  for (const field of ['from', 'to', 'notes'] as const) {
    const given = new Map<string, unknown>();
    for (const [typed, value] of Object.entries(request[field] ?? {})) {
      const name = nameOf(typed);
      if (field !== 'notes' && cached(given, name, () => value) !== value)
        throw new RelnotesError('usage', `${name} is given two versions to go ${field}, under different names.`);
      choices.set(name, {
        ...choices.get(name),
        [field]: field === 'notes' ? [...(choices.get(name)?.notes ?? []), value].flat() : value,
      });
    }
  }
  return choices;
}

function dependencyNamed(typed: string, scanned: Scanned[], root: string): Dependency {
  const wanted = typed.toLowerCase();
  const all = scanned.flatMap(({ dependencies }) => dependencies);
  const [only, other] = scanned.flatMap(({ ecosystem, dependencies }) =>
    dependencies.filter((each) => typeOf(each, ecosystem).otherNames?.(each.name).includes(wanted)),
  );
  const found = all.find(({ name }) => name.toLowerCase() === wanted) ?? (other ? undefined : only);
  if (found) return found;
  for (const { ecosystem, scan, dependencies } of scanned) {
    const implied = ecosystem.implied?.(wanted, scan);
    if (!implied) continue;
    dependencies.push(implied);
    return implied;
  }
  throw unknownName(typed, scanned, root);
}

function unknownName(typed: string, scanned: Scanned[], root: string): RelnotesError {
  const names = scanned.flatMap(({ scan }) => scan.dependencies.map(({ name }) => name)).join(', ');
  // It may be declared or used only in what could not be read.
  const unread = scanned
    .flatMap(({ scan }) => scan.unread)
    .map((each) => `${placeWords(each)} was not checked. ${each.reason}`);
  const message = `${root} has no dependency named ${typed}. It has ${names || 'none'}. ${unreadWords(unread)}`;
  return new RelnotesError('usage', message.trim());
}
