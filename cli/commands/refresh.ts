import { skippedNotices } from '../../engine/views/notices.ts';
import { withLibrary } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { printJson, printLines, printNotices } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(typed: string[], options: CommonOptions): Promise<number> {
  return withLibrary(options, async ({ library, task }) => {
    const chosen = typed.length > 0 ? typed : (await library.list(task)).map(({ id }) => id);
    const { sources, skipped } = await library.refresh(chosen, task);
    printNotices(skippedNotices(skipped));
    if (options.json) printJson({ sources });
    else printLines(sourceLines(sources));
    return skipped.length > 0 || sources.some(({ failure }) => failure) ? EXIT.error : EXIT.done;
  });
}
