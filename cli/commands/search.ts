import type { ListSummary, Row } from '../../engine/api.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { correctionWords, plural } from '../../parsers/wording.ts';
import { sourceOf, withEngine } from '../context.ts';
import { exportFormatOf, type ReportOptions } from '../options.ts';
import { printList } from '../print-list.ts';
import { line, styled, type Line } from '../terminal/print.ts';
import { rowLines } from '../terminal/rows.ts';

const TERMINAL_HITS = 30;

export function run(text: string, typed: string[], options: ReportOptions & { limit?: number }): Promise<void> {
  return withEngine(options, async (call) => {
    if (text.trim() === '') throw new RelnotesError('usage', 'The query is empty.');
    const sources: string[] = [];
    for (const each of typed) sources.push(await sourceOf(call, each));
    const limit = options.limit ?? (options.json || exportFormatOf(options) ? undefined : TERMINAL_HITS);
    const query = { view: 'search', text, sources: sources.length > 0 ? sources : undefined } as const;
    await printList(call, query, { ...options, limit }, (list, rows) => hitLines(list, rows, options.ids));
  });
}

function hitLines({ entryCount: total, search }: ListSummary, rows: Row[], ids?: boolean): Line[] {
  const { sources = [], corrections = [] } = search ?? {};
  const where = sources.length === 1 ? sources[0] : plural(sources.length, 'source');
  return [
    line(styled('bold', `${plural(total, 'hit')} in ${where}`)),
    ...corrections.map((word) => line(correctionWords(word))),
    ...rowLines(rows, { source: sources.length > 1, ids }),
    ...(rows.length < total ? [line(styled('dim', `--limit ${total} shows them all.`))] : []),
  ];
}
