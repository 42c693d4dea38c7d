/** Finding what a SOURCE and an ID on the command line stand for. */

import type { ProjectReview, Reviewed } from '../engine/api.ts';
import { RelnotesError } from '../parsers/errors.ts';
import { sourceOf, type Call } from './context.ts';
import { impactRequestOf, type CommonOptions, type ImpactOptions } from './options.ts';
import { line, paragraph, printJson, printLines } from './terminal/print.ts';
import { markLines } from './terminal/rows.ts';

export interface MarkOptions extends CommonOptions, ImpactOptions {
  /** With it, SOURCE is a dependency's name and ID is a finding's. */
  project?: string;
}

type Find = (id: string, prefer?: 'orphan') => Promise<Reviewed>;

export async function projectReview(call: Call, project: string, options: ImpactOptions): Promise<ProjectReview> {
  return (await call('checkProject', impactRequestOf(project, options))).report;
}

/** Returns a function that finds an entry, a finding or an orphaned mark by its id. */
export async function markFinder(call: Call, typed: string, options: MarkOptions): Promise<Find> {
  const { project } = options;
  const notFound = (id: string): never => {
    throw new RelnotesError(
      'not-found',
      `${typed} has no ${project ? 'finding' : 'entry'} ${id}. --ids shows the ids.`,
    );
  };
  if (project === undefined) {
    const source = await sourceOf(call, typed);
    return async (id) => (await call('findEntry', { source, id })) ?? notFound(id);
  }
  const { reviews, orphans } = await projectReview(call, project, options);
  const findings = Object.values(reviews[typed] ?? {});
  return async (id, prefer) =>
    (prefer ? [...orphans, ...findings] : [...findings, ...orphans]).find(
      ({ target }) => target.source === typed && target.id === id,
    ) ?? notFound(id);
}

export function printMark({ target, mark }: Reviewed, { json }: CommonOptions): void {
  if (json) printJson({ id: target.id, mark: mark ?? null });
  else printLines([paragraph(0, target.text), ...(mark ? markLines(mark, 2) : [line('  Not marked')])]);
}
