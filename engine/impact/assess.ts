/** What an upgrade does to a project. docs/impact.md describes the steps. */

import { RelnotesError } from '../../parsers/errors.ts';
import { isCollectionName, type Mention } from '../../parsers/project/ansible/ansible-file.ts';
import type { Dependency, Unread } from '../../parsers/project/model.ts';
import type { Library } from '../library/library.ts';
import { checkpoint, type Task } from '../task.ts';
import { groupBy } from '../views/grouping.ts';
import type { NotesContext } from './choose-notes.ts';
import { dependencyImpact } from './dependency-impact.ts';
import { findCopies } from './installed.ts';
import { planUpgrade, type Choice, type Plan } from './plan.ts';
import type { DependencyImpact, ImpactReport, ImpactRequest } from './report.ts';
import { scanProject, type Project } from './scan-project.ts';
import { claimedBy, listedFor, unplaced } from './short-names.ts';

/** Most names that are short and not core's are in these, which a project need not declare. */
const USUAL_COLLECTIONS = ['community.general', 'ansible.posix'];

export async function assessImpact(request: ImpactRequest, library: Library, task: Task = {}): Promise<ImpactReport> {
  const project = await scanProject(request.project, library.settings, task);
  const { root, dependencies, shortNames } = project;
  const isAnsible = shortNames.length > 0 || dependencies.some(({ type }) => type === 'collection' || type === 'role');
  const copies = await findCopies(root, isAnsible, library.settings);
  const context: NotesContext = { root, library, listed: await library.list(task), copies, task };
  const choices = choicesOf(request, project);

  const plans: Plan[] = [];
  for (const [done, dependency] of dependencies.entries()) {
    await checkpoint(task, { message: `Finding the notes of ${dependency.name}`, done, total: dependencies.length });
    plans.push(await planUpgrade(dependency, choices.get(dependency.name) ?? {}, context));
  }
  const { owned, unread } = await placeShortNames(shortNames, plans, choices, context);

  const impacts: DependencyImpact[] = [];
  for (const [plan, mentions] of owned) {
    await checkpoint(task, { message: `Checking ${plan.dependency.name}`, done: impacts.length, total: owned.size });
    impacts.push(await dependencyImpact(plan, mentions, project, task));
  }
  return {
    project: root,
    requires: [...groupBy(project.requires, ({ name, constraint }) => [`${name} ${constraint}`]).values()].flatMap(
      (same) =>
        same.slice(0, 1).map(({ name, constraint }) => ({ name, constraint, declaredAt: project.placesOf(same) })),
    ),
    dependencies: impacts.sort((a, b) => a.name.localeCompare(b.name, 'en')),
    filesScanned: project.filesScanned,
    unreadFiles: [...project.unread, ...unread],
  };
}

/** By dependency name. A name that the project does not have is a slip, unless short names may be that collection's. */
function choicesOf(request: ImpactRequest, { dependencies, shortNames, root }: Project): Map<string, Choice> {
  const choices = new Map<string, Choice>();
  for (const field of ['from', 'to', 'notes'] as const) {
    for (const [typed, value] of Object.entries(request[field] ?? {})) {
      const wanted = typed.toLowerCase();
      const exact = dependencies.filter(({ name }) => name.toLowerCase() === wanted);
      const [only, other] =
        exact.length > 0
          ? exact
          : dependencies.filter(({ name, type }) => type === 'provider' && name.endsWith(`/${wanted}`));
      const name = only && !other ? only.name : shortNames.length > 0 && isCollectionName(wanted) ? wanted : undefined;
      if (name === undefined) {
        const has =
          dependencies.length > 0 ? `It has ${dependencies.map((each) => each.name).join(', ')}.` : 'It has none.';
        throw new RelnotesError('usage', `${root} has no dependency named ${typed}. ${has}`);
      }
      choices.set(name, { ...choices.get(name), [field]: value });
    }
  }
  return choices;
}

/** Gives each plan its short names, and adds a plan for each undeclared collection that turns out to hold some. */
async function placeShortNames(
  shortNames: Mention[],
  plans: Plan[],
  choices: Map<string, Choice>,
  context: NotesContext,
): Promise<{ owned: Map<Plan, Mention[]>; unread: Unread[] }> {
  const owned = new Map(plans.map((plan): [Plan, Mention[]] => [plan, []]));
  const left = new Set(shortNames);
  function give(plan: Plan, mentions: Mention[]): void {
    for (const mention of mentions) left.delete(mention);
    owned.set(plan, [...(owned.get(plan) ?? []), ...mentions]);
  }
  // `collections:` is searched first, in its order.
  const longestList = shortNames.reduce((most, { collections = [] }) => Math.max(most, collections.length), 0);
  for (let position = 0; position < longestList; position++) {
    for (const plan of plans)
      give(
        plan,
        claimedBy(
          plan,
          [...left].filter(({ collections }) => collections?.[position] === plan.dependency.name),
        ),
      );
  }
  for (const plan of plans) give(plan, claimedBy(plan, [...left]));

  const { copies, listed } = context;
  const atHand = [...copies.inProject, ...listed, ...copies.onMachine].map(({ name }) => name);
  for (const name of new Set([...choices.keys(), ...USUAL_COLLECTIONS, ...atHand])) {
    if (!isCollectionName(name) || plans.some(({ dependency }) => dependency.name === name)) continue;
    if (!choices.has(name) && unplaced([...left]).length === 0) break;
    const plan = await planUpgrade(undeclared(name), choices.get(name) ?? {}, context);
    const claimed = claimedBy(plan, [...left]);
    if (claimed.length > 0 || choices.has(name)) give(plan, claimed);
  }
  for (const plan of plans) give(plan, listedFor(plan, [...left]));
  return { owned, unread: unplaced([...left]) };
}

function undeclared(name: string): Dependency {
  return {
    name,
    type: 'collection',
    declaredAt: [],
    address: `galaxy:${name}`,
    scopes: [{ constraints: [], uses: [] }],
  };
}
