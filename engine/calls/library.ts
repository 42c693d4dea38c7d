import * as v from 'valibot';
import type { LibraryApi } from '../api.ts';
import { fillGaps } from '../library/fill-gaps.ts';
import { recentProjects } from '../library/recent-projects.ts';
import { damagedFiles } from '../library/stored-file.ts';
import { countSourceMarks } from '../review/source-marks.ts';
import { maybeText, nothing, oneSource, text, type Calls } from './call.ts';

export const LIBRARY_CALLS: Calls<keyof LibraryApi> = {
  library: {
    input: nothing,
    async run(_input, { library, settings: { home, offline } }, task) {
      const sources = await library.list(task);
      return { sources, projects: recentProjects(home), damaged: damagedFiles(home), offline };
    },
  },
  add: {
    input: v.union([v.object({ addresses: v.array(text) }), v.object({ text, name: maybeText, file: maybeText })]),
    run: (input, { library }, task) =>
      'addresses' in input ? library.add(input.addresses, task) : library.addText(input.text, input, task),
  },
  openText: {
    input: v.object({ text }),
    run: async (input, { library }, task) => ({ source: (await library.openText(input.text, task)).id }),
  },
  addSamples: {
    input: nothing,
    run: async (_input, { library }, task) => (await import('../samples.ts')).addSamples(library, task),
  },
  discover: {
    input: v.object({ project: maybeText }),
    run: async ({ project }, { settings }) => (await import('../sources/discover.ts')).discover(project, settings),
  },
  browse: {
    input: v.object({ path: text }),
    run: async ({ path }, { settings }) => (await import('./browse.ts')).browse(path, settings),
  },
  refresh: {
    input: v.object({ sources: v.array(text) }),
    run: ({ sources }, { library }, task) => library.refresh(sources, task),
  },
  fillGap: {
    input: v.object({ source: text, address: text }),
    run: ({ source, address }, { library }, task) => library.fill(source, address, task),
  },
  fillGaps: {
    input: v.object({ source: text, from: text, to: maybeText }),
    run: (input, { library }, task) => fillGaps(input, library, task),
  },
  dropFill: {
    input: v.object({ source: text, address: text }),
    run: ({ source, address }, { library }, task) => library.dropFill(source, address, task),
  },
  rename: {
    input: v.object({ source: text, name: text }),
    run: ({ source, name }, { library }) => library.rename(source, name),
  },
  remove: {
    input: oneSource,
    async run({ source }, { library, settings }) {
      const { summary, opened } = await library.remove(source);
      return { id: summary.id, name: summary.name, marksKept: opened ? countSourceMarks(settings.home, opened) : 0 };
    },
  },
  markSeen: {
    input: oneSource,
    run: ({ source }, { library }) => library.markSeen(source).then(() => null),
  },
};
