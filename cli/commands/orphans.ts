import { RelnotesError } from '../../parsers/errors.ts';
import { sourceOf, withEngine } from '../context.ts';
import { projectReview, type MarkOptions } from '../find-mark.ts';
import { orphanLines } from '../terminal/orphans.ts';
import { line, printResult } from '../terminal/print.ts';

export function run(source: string | undefined, options: MarkOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const { project } = options;
    let orphans;
    if (project !== undefined) {
      const { orphans: all } = await projectReview(call, project, options);
      orphans = all.filter(({ target }) => source === undefined || target.source === source);
    } else if (source !== undefined) {
      orphans = await call('orphanedMarks', { source: await sourceOf(call, source) });
    } else {
      throw new RelnotesError('usage', 'Name a SOURCE, or give --project.');
    }
    printResult(options, { orphans }, orphans.length > 0 ? orphanLines(orphans) : [line('No orphaned marks.')]);
  });
}
