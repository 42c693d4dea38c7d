import { importWords } from '../../parsers/wording.ts';
import { withEngine } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { readInput } from '../piped-input.ts';
import { line, printResult } from '../terminal/print.ts';

export function run(file: string, options: CommonOptions & { project?: string; source?: string }): Promise<void> {
  return withEngine(options, async (call) => {
    const { project, source } = options;
    const result = await call('importReview', { text: await readInput(file), project, source });
    printResult(options, result, [line(importWords(result))]);
  });
}
