import { skippedNotices } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { line, printLines, printNotices } from '../terminal/print.ts';

/** Only the project's folder is printed, for `cd "$(relnotes samples)"`. */
export function run(options: CommonOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const { project, skipped } = await call('addSamples', {});
    printNotices(skippedNotices(skipped));
    printLines([line(project)]);
  });
}
