import { skippedNotices } from '../../engine/views/notices.ts';
import { searchList } from '../../engine/views/search-list.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { correctionWords, plural } from '../../parsers/wording.ts';
import { openSources, withLibrary } from '../context.ts';
import { jsonEntry } from '../json-entries.ts';
import { exportFormatOf, type ReportOptions } from '../options.ts';
import { printList } from '../print-list.ts';
import { line, printJson, printLines, styled } from '../terminal/print.ts';
import { rowLines } from '../terminal/rows.ts';

const TERMINAL_HITS = 30;

export function run(query: string, typed: string[], options: ReportOptions & { limit?: number }): Promise<void> {
  return withLibrary(options, async (context) => {
    if (query.trim() === '') throw new RelnotesError('usage', 'The query is empty.');
    const { sources, skipped } = await openSources(context, typed);
    if (sources.length === 0) {
      throw new RelnotesError(
        'not-found',
        'There is nothing to search. Name a SOURCE, or add one with `relnotes add`.',
      );
    }
    const list = await searchList(sources, query, {}, context.library.settings.home, context.task);
    const { total, corrections = [] } = list;
    const limited = (limit: number): number => Math.min(total, options.limit ?? limit);

    if (options.json) {
      const hits = list
        .items(limited(total))
        .map(({ entry, source, version, file }) => ({ ...jsonEntry(entry), source: source.name, version, file }));
      printJson({ total, hits, corrections, skipped });
    } else if (exportFormatOf(options)) {
      const shown = limited(total);
      const cut = { ...list, total: shown, entryCount: shown };
      await printList({ list: cut, sources, problems: skippedNotices(skipped) }, options);
    } else {
      const shown = limited(TERMINAL_HITS);
      const where = sources.length === 1 ? sources[0]?.name : plural(sources.length, 'source');
      printLines([
        line(styled('bold', `${plural(total, 'hit')} in ${where}`)),
        ...corrections.map((word) => line(correctionWords(word))),
        ...rowLines(list.rows(0, shown), { source: sources.length > 1, ids: options.ids }),
        ...(shown < total ? [line(styled('dim', `--limit ${total} shows them all.`))] : []),
      ]);
    }
  });
}
