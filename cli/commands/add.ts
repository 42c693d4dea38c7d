import type { Added } from '../../engine/api.ts';
import { skippedNotices } from '../../engine/views/notices.ts';
import { forEachTyped, withLibrary } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { isPiped, readPiped } from '../piped-input.ts';
import { printJson, printLines, printNotices } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(typed: string[], options: CommonOptions): Promise<number> {
  return withLibrary(options, async ({ library, task }) => {
    const { results, failed } = await forEachTyped(typed, async (source) =>
      isPiped(source) ? library.addText(await readPiped(source), undefined, task) : library.add([source], task),
    );
    const added: Added = {
      sources: [...new Map(results.flatMap(({ sources }) => sources).map((source) => [source.id, source])).values()],
      skipped: results.flatMap(({ skipped }) => skipped),
    };
    printNotices(skippedNotices(added.skipped));
    if (options.json) printJson(added);
    else printLines(sourceLines(added.sources));
    return failed || added.sources.length === 0 ? EXIT.error : EXIT.done;
  });
}
