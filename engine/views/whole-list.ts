/** All of a list at once, for a terminal or a program. */

import { RelnotesError } from '../../parsers/errors.ts';
import { countOfEntries, plural } from '../../parsers/wording.ts';
import type { Input, WholeList } from '../api.ts';
import type { Library } from '../library/library.ts';
import { markOffers } from '../review/moved-sources.ts';
import type { Task } from '../task.ts';
import { listData } from './list-data.ts';
import { listOrphans } from './list-orphans.ts';
import { warningNotices } from './notices.ts';
import type { OpenList } from './open-list.ts';

export async function wholeList(
  list: OpenList,
  { as, limit }: Input<'wholeList'>,
  library: Library,
  task: Task,
): Promise<WholeList> {
  const { summary, copyNotices } = list;
  if (summary.search?.sources.length === 0) {
    const advice = 'There is nothing to search. Name a SOURCE, or add one with `relnotes add`.';
    throw new RelnotesError('not-found', [...summary.problems, advice].join(' '));
  }
  const whole = { ...summary, notices: [...copyNotices, ...parserNotices(list)], otherGuides: otherGuides(list) };
  if (as === 'rows') {
    const { length } = await listOrphans(list, library, task);
    const orphaned = plural(length, 'mark is', 'marks are');
    if (length > 0) whole.notices.push(`${orphaned} orphaned. \`relnotes orphans SOURCE\` lists them.`);
    for (const { from, count } of list.sources.flatMap((source) => markOffers(library.settings.home, source))) {
      whole.notices.push(
        `Marks made in ${from} fit ${countOfEntries(count)} here. \`relnotes copy-marks\` copies them.`,
      );
    }
    return { ...whole, output: { rows: await list.rows(0, limit ?? Infinity) } };
  }
  if (as === 'data') return { ...whole, output: { data: await listData(list, limit) } };
  const { exportList } = await import('./list-export.ts');
  return { ...whole, output: await exportList(list, as, library, task, limit) };
}

function parserNotices({ query, sources, contents, inScope }: OpenList): string[] {
  if (!contents) return [];
  const shown = new Set(contents.versions.map(({ version }) => version));
  return sources.flatMap((source) =>
    warningNotices(
      source,
      (entry, version) => (query.view === 'compare' || shown.has(version)) && (inScope?.(entry) ?? true),
    ),
  );
}

function otherGuides({ query, sources: [source] }: OpenList): string[] {
  if (query.view !== 'timeline' || query.guides || query.version !== undefined || !source) return [];
  const { guides, documents } = source.history;
  return guides.length === documents.size ? [] : guides.map(({ version }) => version);
}
