import { withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { printResult } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(source: string, name: string | undefined, options: CommonOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const sources = [await call('rename', { source, name: name ?? '' })];
    printResult(options, { sources }, sourceLines(sources));
  });
}
