import { skippedNotices } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { printNotices, printResult } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(typed: string[], options: CommonOptions): Promise<number> {
  return withEngine(options, async (call) => {
    const chosen = typed.length > 0 ? typed : (await call('library', {})).sources.map(({ id }) => id);
    const { sources, skipped } = await call('refresh', { sources: chosen });
    printNotices(skippedNotices(skipped));
    printResult(options, { sources }, sourceLines(sources));
    return skipped.length > 0 || sources.some(({ failure }) => failure) ? EXIT.error : EXIT.done;
  });
}
