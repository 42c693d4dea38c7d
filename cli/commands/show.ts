import { sourceOf, withEngine } from '../context.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { listLines, printList } from '../print-list.ts';
import { line, styled } from '../terminal/print.ts';

export function run(
  typed: string,
  version: string | undefined,
  options: ListOptions & { guide?: boolean; interface?: boolean },
): Promise<void> {
  return withEngine(options, async (call) => {
    const { guide: guides, groupBy, ids } = options;
    const source = await sourceOf(call, typed);
    const query = {
      view: 'timeline',
      source,
      version,
      guides,
      interface: options.interface,
      groupBy,
      filter: filterOf(options),
    } as const;
    await printList(call, query, options, (list, rows) => {
      const versions = list.otherGuides.join(', ');
      const lead = versions ? [line(styled('dim', `--guide shows the guides for ${versions}.`))] : [];
      return listLines(list, rows, lead, ids);
    });
  });
}
