/** What an upgrade does to a project. docs/impact.md describes the steps. */

import { RelnotesError } from '../../parsers/errors.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Dependency, ScanResult } from '../../parsers/project/model.ts';
import type { DependencyImpact, ImpactReport, ImpactRequest } from '../api.ts';
import type { Library } from '../library/library.ts';
import { scanProject } from '../project/scan-project.ts';
import { checkpoint, type Task } from '../task.ts';
import { dependencyImpact } from './dependency-impact.ts';
import type { Ecosystem } from './ecosystem.ts';
import { placesOf } from './places.ts';
import { planEach, typeOf, type Choice, type Plan, type Planner } from './plan.ts';

interface Scanned {
  ecosystem: Ecosystem;
  scan: ScanResult;
  /** With those that only the user names. */
  dependencies: Dependency[];
}

export async function assessImpact(
  request: ImpactRequest,
  ecosystems: readonly Ecosystem[],
  library: Library,
  task: Task = {},
): Promise<ImpactReport> {
  const scanners = ecosystems.map(({ scan }) => scan);
  const { root, results, unread, filesScanned } = await scanProject(request.project, scanners, library.settings, task);
  const scanned = ecosystems.flatMap((ecosystem, index) =>
    results.slice(index, index + 1).map((scan) => ({ ecosystem, scan, dependencies: [...scan.dependencies] })),
  );
  const context = { root, library, task, choices: choicesOf(request, scanned, root), listed: await library.list(task) };

  const impacts: DependencyImpact[] = [];
  const unreadFiles = [...unread];
  for (const { ecosystem, scan, dependencies } of scanned) {
    const planner: Planner = { ...context, request, ecosystem, plans: new Map(), copies: [], unread: unreadFiles };
    const plans = await (ecosystem.plan ?? planAll)({ ...scan, dependencies }, planner);
    const declared = ecosystem.declaredVersions?.(scan) ?? [];
    for (const [done, plan] of plans.entries()) {
      const { dependency, notes, current } = plan;
      if (
        !notes &&
        current.uses.length === 0 &&
        context.choices.has(dependency.name) &&
        !scan.dependencies.some(({ name }) => name === dependency.name)
      )
        throw unknownName(dependency.name, scanned, root);
      await checkpoint(task, { message: `Checking ${dependency.name}`, done, total: plans.length });
      impacts.push(await dependencyImpact(plan, declared));
    }
  }
  const requires = groupBy(
    results.flatMap((scan) => scan.requires),
    ({ name, constraint }) => [`${name} ${constraint}`],
  );
  return {
    project: root,
    requires: [...requires.values()].flatMap((same) =>
      same.slice(0, 1).map(({ name, constraint }) => ({ name, constraint, declaredAt: placesOf(same) })),
    ),
    complete: filesScanned > 0 && unreadFiles.length === 0 && impacts.every(({ complete }) => complete),
    dependencies: impacts.sort((a, b) => a.name.localeCompare(b.name, 'en')),
    filesScanned,
    unreadFiles,
  };
}

async function planAll({ dependencies }: ScanResult, planner: Planner): Promise<Plan[]> {
  await planEach(dependencies, planner);
  return [...planner.plans.values()];
}

/** By the dependency's own name. */
function choicesOf(request: ImpactRequest, scanned: Scanned[], root: string): Map<string, Choice> {
  const choices = new Map<string, Choice>();
  for (const field of ['from', 'to', 'notes'] as const) {
    for (const [typed, value] of Object.entries(request[field] ?? {})) {
      const { name } = dependencyNamed(typed, scanned, root);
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
  return new RelnotesError('usage', `${root} has no dependency named ${typed}. It has ${names || 'none'}.`);
}
