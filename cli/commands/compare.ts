import type { CompareStatus, ListSummary } from '../../engine/api.ts';
import { sourceOf, withEngine } from '../context.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { listLines, printList } from '../print-list.ts';
import { paragraph, type Line } from '../terminal/print.ts';

export function run(older: string, newer: string, options: ListOptions & { status?: CompareStatus[] }): Promise<void> {
  return withEngine(options, async (call) => {
    const sides = { old: { source: await sourceOf(call, older) }, new: { source: await sourceOf(call, newer) } };
    const filter = { ...filterOf(options), statuses: options.status };
    await printList(call, { view: 'compare', ...sides, filter }, options, (list, rows) =>
      listLines(list, rows, leadLines(list), options.ids),
    );
  });
}

function leadLines({ facets: { statuses } }: ListSummary): Line[] {
  const counts = Object.entries(statuses ?? {}).map(([status, count]) => `${count} ${status}`);
  return [
    paragraph(0, `${counts.join(', ')}.`),
    ...(statuses?.dropped ? [paragraph(0, 'Dropped does not mean resolved: the newer text only leaves it out.')] : []),
  ];
}
