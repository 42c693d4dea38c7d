/** What an upgrade does to a project. docs/impact.md describes the steps. */

import { RelnotesError } from '../../parsers/errors.ts';
import { isCollectionName } from '../../parsers/project/ansible/ansible-file.ts';
import type { Library } from '../library/library.ts';
import { checkpoint, type Task } from '../task.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { NotesContext } from './choose-notes.ts';
import { dependencyImpact } from './dependency-impact.ts';
import { findCopies } from './installed.ts';
import { planUpgrade, type Choice, type Plan } from './plan.ts';
import type { DependencyImpact, ImpactReport, ImpactRequest } from '../api.ts';
import { scanProject, type Project } from './scan-project.ts';
import { placeShortNames } from './short-names.ts';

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
