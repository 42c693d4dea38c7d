import { damagedFiles } from '../../engine/library/stored-file.ts';
import { damagedNotices, withLibrary } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { line, printJson, printLines, printNotices } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(options: CommonOptions): Promise<void> {
  return withLibrary(options, async ({ library, task }) => {
    const { home } = library.settings;
    printNotices(damagedNotices(damagedFiles(home)));
    const sources = await library.list(task);
    if (options.json) printJson({ sources, damaged: damagedFiles(home) });
    else
      printLines(sources.length > 0 ? sourceLines(sources) : [line('The library is empty. `relnotes add` fills it.')]);
  });
}
