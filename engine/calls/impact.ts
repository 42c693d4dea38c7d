import { existsSync } from 'node:fs';
import * as v from 'valibot';
import type { ImpactApi, ImpactRequest, ReviewedImpact } from '../api.ts';
import type { Library } from '../library/library.ts';
import { forgetProject, projectChoices, rememberProject, saveProjectChoices } from '../library/recent-projects.ts';
import { withReviews } from '../review/finding-marks.ts';
import { userPath } from '../settings.ts';
import type { Task } from '../task.ts';
import { text, type Calls } from './call.ts';

const byName = v.optional(v.record(text, text));
export const impactRequest = v.object({
  project: text,
  from: byName,
  to: byName,
  notes: v.optional(v.record(text, v.union([text, v.array(text)]))),
  schemas: v.optional(v.array(text)),
  base: v.optional(text),
  only: v.optional(v.array(text)),
});

export const IMPACT_CALLS: Calls<keyof ImpactApi> = {
  impact: {
    input: impactRequest,
    async run(request, { library, settings }, task) {
      const report = await reviewedImpact(request, library, task);
      await rememberProject(settings.home, report.project);
      return report;
    },
  },
  projectFile: {
    input: v.object({ project: text, file: text }),
    run: async ({ project, file }, { settings }) =>
      (await import('./project-file.ts')).projectFile(userPath(project, settings), file),
  },
  projectChoices: {
    input: v.object({ project: text }),
    run: async ({ project }, { settings }) => projectChoices(settings.home, userPath(project, settings)),
  },
  saveChoices: {
    input: impactRequest,
    async run({ project, from, to, notes, schemas }, { settings }) {
      // The next start may be in another folder.
      const lasting = (typed: string): string =>
        existsSync(userPath(typed, settings)) ? userPath(typed, settings) : typed;
      const sources = Object.entries(notes ?? {}).map(([name, typed]) => [name, [typed].flat().map(lasting)]);
      const choices = { from, to, notes: notes && Object.fromEntries(sources), schemas: schemas?.map(lasting) };
      await saveProjectChoices(settings.home, userPath(project, settings), choices);
      return null;
    },
  },
  forgetProject: {
    input: v.object({ project: text }),
    run: ({ project }, { settings }) => forgetProject(settings.home, project).then(() => null),
  },
};

export async function reviewedImpact(request: ImpactRequest, library: Library, task: Task): Promise<ReviewedImpact> {
  const { assessImpact } = await import('../impact/assess.ts');
  const { ECOSYSTEMS } = await import('../ecosystems/index.ts');
  const partial = request.base !== undefined || Boolean(request.only?.length);
  return withReviews(await assessImpact(request, ECOSYSTEMS, library, task), library.settings.home, { partial });
}
