/** The implementation of `Api`. Each call loads only the code that it needs. */

import type { CallName, EngineEvent, Input, Output } from './api.ts';
import { checkInput, isCallName } from './calls/inputs.ts';
import { openLibrary } from './library/library.ts';
import { forgetProject, recentProjects } from './library/recent-projects.ts';
import { damagedFiles } from './library/stored-file.ts';
import { importReview } from './review/import.ts';
import { countMarks, setMark } from './review/marks.ts';
import { userPath, type Settings } from './settings.ts';
import type { Task } from './task.ts';
import { createLister } from './views/lister.ts';
import { sourceLines, sourceOverview } from './views/overview.ts';

interface CallTask extends Task {
  emit?: (event: EngineEvent) => void;
}

export interface Engine {
  has(name: string): name is CallName;
  /** Checks the input first. Throws a `RelnotesError` for whatever the user can act on. */
  call<Name extends CallName>(name: Name, input: unknown, task?: CallTask): Promise<Output<Name>>;
}

type Calls = { [Name in CallName]: (input: Input<Name>, task: CallTask) => Promise<Output<Name>> };

export function createEngine(settings: Settings): Engine {
  const { home, offline } = settings;
  const library = openLibrary(settings);
  const lister = createLister(library);

  const calls: Calls = {
    async library(_input, task) {
      const sources = await library.list(task);
      return { sources, projects: recentProjects(home), damaged: damagedFiles(home), offline };
    },
    add: (input, task) =>
      'addresses' in input ? library.add(input.addresses, task) : library.addText(input.text, input.name, task),
    addSamples: async (_input, task) => (await import('./samples.ts')).addSamples(library, task),
    discover: async ({ project }) => (await import('./sources/discover.ts')).discover(project, settings),
    browse: async ({ path }) => (await import('./calls/browse.ts')).browse(path, settings),
    refresh: ({ sources }, task) => library.refresh(sources, task),
    fillGap: ({ source, address }, task) => library.fill(source, address, task),
    remove: async ({ source }) => ({ marksKept: countMarks(home, (await library.remove(source)).name) }),
    markSeen: ({ source }) => library.markSeen(source).then(() => null),

    async source(input, task) {
      const source = await library.open(input.source, task);
      return sourceOverview(source, library.summary(source));
    },
    list: lister.list,
    rows: lister.rows,
    subjects: lister.subjects,
    sourceLines: async ({ source, file, line, endLine }, task) =>
      sourceLines(await library.open(source, task), file, line, endLine),

    impact: async (request, task) => (await import('./calls/impact.ts')).openProject(request, library, task),
    projectFile: async ({ project, file }) =>
      (await import('./calls/project-file.ts')).projectFile(userPath(project, settings), file),
    forgetProject: ({ project }) => forgetProject(home, project).then(() => null),

    mark: ({ target, status, note }) => setMark(home, target, status, note),
    export: async ({ of, format }, task) =>
      'view' in of
        ? (await import('./views/list-export.ts')).exportList(await lister.open(of, task), format, task)
        : (await import('./calls/impact.ts')).exportImpact(of, format, library, task),
    importReview: ({ text, project }, task) => importReview(home, text, project && userPath(project, settings), task),

    watch: async ({ project }, { emit = () => {}, signal }) =>
      (await import('./calls/watch.ts')).watch(project, library, emit, signal),
  };

  return {
    has: isCallName,
    call: async <Name extends CallName>(name: Name, input: unknown, task: CallTask = {}): Promise<Output<Name>> =>
      await calls[name](checkInput(name, input), task),
  };
}
