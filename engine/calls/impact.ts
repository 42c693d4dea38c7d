import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { EFFECT_LABELS, filterFindings } from '../../parsers/finding-filter.ts';
import { LEVELS } from '../../parsers/impact-wording.ts';
import { countsForGate } from '../../parsers/marks.ts';
import { keysOf } from '../../parsers/wording.ts';
import type {
  ExportedFile,
  FindingFilter,
  ImpactApi,
  ImpactFormat,
  ImpactRequest,
  Level,
  ReviewedImpact,
} from '../api.ts';
import type { Library } from '../library/library.ts';
import { forgetProject, projectChoices, rememberProject, saveProjectChoices } from '../library/recent-projects.ts';
import { withReviews } from '../review/finding-marks.ts';
import { userPath } from '../settings.ts';
import type { Task } from '../task.ts';
import { EXPORT_FORMATS, maybeText, reviewState, text, type Calls } from './call.ts';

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

const levels = v.optional(v.array(v.picklist(LEVELS)));

export const impactQuery = v.object({
  ...impactRequest.entries,
  filter: v.optional(
    v.object({
      dependency: maybeText,
      levels,
      effects: v.optional(v.array(v.picklist(keysOf(EFFECT_LABELS)))),
      text: maybeText,
      review: reviewState,
    }),
  ),
});

export const exportFormat = v.picklist([...EXPORT_FORMATS, 'sarif']);

export const IMPACT_CALLS: Calls<keyof ImpactApi> = {
  impact: {
    input: impactRequest,
    async run(request, { library, settings }, task) {
      const report = await reviewedImpact(request, library, task);
      await rememberProject(settings.home, report.project);
      return report;
    },
  },
  checkProject: {
    input: v.object({ ...impactQuery.entries, failOn: levels, format: v.optional(exportFormat) }),
    async run({ filter = {}, failOn = [], format, ...request }, { library }, task) {
      const report = await reviewedImpact(request, library, task);
      const file = format && (await impactFile(report, format, filter));
      const failing = countFailing(report, failOn, filter);
      const unlisted = failing - countFailing(filterFindings(report, filter), failOn, filter);
      return { report, failing, unlisted, file };
    },
  },
  baseRefs: {
    input: v.object({ project: text }),
    run: async ({ project }, { settings }, { signal }) =>
      (await import('../gate/base-commit.ts')).baseRefs(userPath(project, settings), { settings, signal }),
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

export async function impactFile(
  report: ReviewedImpact,
  format: ImpactFormat,
  filter?: FindingFilter,
): Promise<ExportedFile> {
  return (await import('../reports/impact-report.ts')).impactReport(report, format, filter);
}

/** A level stands for the more severe ones too: nobody wants to stop at a doubt and pass a break. */
function countFailing({ dependencies, reviews }: ReviewedImpact, failOn: Level[], { review }: FindingFilter): number {
  const failing = LEVELS.slice(0, LEVELS.findLastIndex((level) => failOn.includes(level)) + 1);
  return dependencies.flatMap(({ name, findings }) =>
    findings.filter(({ id, level }) => failing.includes(level) && countsForGate(reviews[name]?.[id]?.mark, review)),
  ).length;
}
