import { plural } from '../../parsers/wording.ts';
import { forEachTyped, withEngine, type Call } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { line, printResult } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

interface RemoveOptions extends CommonOptions {
  fill?: string;
}

export function run(typed: string[], options: RemoveOptions): Promise<number> {
  const { fill } = options;
  return withEngine(options, (call) =>
    fill === undefined ? removeSources(call, typed, options) : dropFill(call, typed, fill, options),
  );
}

async function removeSources(call: Call, typed: string[], options: CommonOptions): Promise<number> {
  const { results: removed, failed } = await forEachTyped(typed, (source) => call('remove', { source }));
  const lines = removed.map(({ name, marksKept }) =>
    line(
      `Removed ${name}.`,
      marksKept > 0 ? ` Kept ${plural(marksKept, 'review mark')}, for when it is added again.` : '',
    ),
  );
  printResult(options, { removed }, lines);
  return failed ? EXIT.error : EXIT.done;
}

async function dropFill(call: Call, typed: string[], address: string, options: CommonOptions): Promise<number> {
  const { results: sources, failed } = await forEachTyped(typed, (source) => call('dropFill', { source, address }));
  printResult(options, { sources }, sourceLines(sources));
  return failed ? EXIT.error : EXIT.done;
}
