import { damagedNotices, withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { line, printJson, printLines, printNotices } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(options: CommonOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const { sources, damaged } = await call('library', {});
    printNotices(damagedNotices(damaged));
    if (options.json) printJson({ sources, damaged });
    else if (sources.length > 0) printLines(sourceLines(sources));
    else printLines([line('The library is empty. `relnotes add` fills it.')]);
  });
}
