import type { CompareStatus } from '../../engine/api.ts';
import { compareContents } from '../../engine/views/contents.ts';
import { buildList } from '../../engine/views/list.ts';
import { openSource, withLibrary } from '../context.ts';
import { jsonEntry } from '../json-entries.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { printList } from '../print-list.ts';
import { sourceNotices } from '../source-notices.ts';
import { paragraph, printJson, printNotices } from '../terminal/print.ts';

export function run(older: string, newer: string, options: ListOptions & { status?: CompareStatus[] }): Promise<void> {
  return withLibrary(options, async (context) => {
    const { library, task } = context;
    const sources = [await openSource(context, older), await openSource(context, newer)] as const;
    printNotices(sources.flatMap((source) => sourceNotices(source)));
    const contents = await compareContents({ source: sources[0] }, { source: sources[1] }, task);
    const list = await buildList(contents, { ...filterOf(options), statuses: options.status }, library.settings, task);
    const counts = list.facets.statuses;
    if (options.json) {
      const entries = list
        .items()
        .map(({ entry, version, status, oldText }) => ({ ...jsonEntry(entry), version, status, oldText }));
      printJson({ counts, entries });
      return;
    }
    await printList({ list, sources: [...sources], problems: [] }, options, [
      paragraph(
        0,
        `${Object.entries(counts ?? {})
          .map(([status, count]) => `${count} ${status}`)
          .join(', ')}.`,
      ),
      ...(counts?.dropped ? [paragraph(0, 'Dropped does not mean resolved: the newer text only leaves it out.')] : []),
    ]);
  });
}
