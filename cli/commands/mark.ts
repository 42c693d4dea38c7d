import type { Mark, MarkStatus, MarkTarget } from '../../engine/api.ts';
import { setMark } from '../../engine/review/marks.ts';
import { reviewReader, targetOf } from '../../engine/views/item-marks.ts';
import { guideItems, timelineItems } from '../../engine/views/item.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { openSource, withLibrary, type Context } from '../context.ts';
import type { CommonOptions, ImpactOptions } from '../options.ts';
import { line, paragraph, printJson, printLines } from '../terminal/print.ts';
import { markLines } from '../terminal/rows.ts';

interface MarkOptions extends CommonOptions, ImpactOptions {
  note?: string;
  project?: string;
}

interface Review {
  target: MarkTarget;
  mark?: Mark;
}

export function run(source: string, id: string, status: MarkStatus | 'none', options: MarkOptions): Promise<void> {
  return withLibrary(options, async (context) => {
    const { project } = options;
    const review = await (project
      ? findingReview(context, source, id, project, options)
      : entryReview(context, source, id));
    if (!review) {
      throw new RelnotesError(
        'not-found',
        `${source} has no ${project ? 'finding' : 'entry'} ${id}. --ids shows the ids.`,
      );
    }
    const note = options.note ?? review.mark?.note ?? '';
    const mark = await setMark(context.library.settings.home, review.target, status === 'none' ? null : status, note);
    if (options.json) printJson({ id, mark });
    else printLines([paragraph(0, review.target.text), ...(mark ? markLines(mark, 2) : [line('  Not marked')])]);
  });
}

async function entryReview(context: Context, typed: string, id: string): Promise<Review | undefined> {
  const source = await openSource(context, typed);
  const items = timelineItems(source).concat(source.history.guides.flatMap((guide) => guideItems(source, guide)));
  const item = items.find(({ entry }) => entry.id === id);
  return item && (reviewReader(items, context.library.settings.home)().get(item) ?? { target: targetOf(item) });
}

async function findingReview(
  { library, task }: Context,
  dependency: string,
  id: string,
  project: string,
  { from, to, notes }: ImpactOptions,
): Promise<Review | undefined> {
  const { reviewedImpact } = await import('../../engine/calls/impact.ts');
  const { reviews } = await reviewedImpact({ project, from, to, notes }, library, task);
  return Object.values(reviews[dependency] ?? {}).find(({ target }) => target.id === id);
}
