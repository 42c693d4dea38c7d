import { importWords } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { line, printResult } from '../terminal/print.ts';

export function run(from: string, to: string, options: CommonOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const result = await call('copyMarks', { from, to });
    printResult(options, result, [line(importWords(result))]);
  });
}
