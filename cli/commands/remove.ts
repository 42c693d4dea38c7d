import { plural } from '../../parsers/wording.ts';
import { forEachTyped, withEngine, type Call } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { line, printJson, printLines } from '../terminal/print.ts';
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

async function removeSources(call: Call, typed: string[], { json }: CommonOptions): Promise<number> {
  const { results: removed, failed } = await forEachTyped(typed, (source) => call('remove', { source }));
  const lines = removed.map(({ name, marksKept }) =>
    line(
      `Removed ${name}.`,
      marksKept > 0 ? ` Kept ${plural(marksKept, 'review mark')}, for when it is added again.` : '',
    ),
  );
  if (json) printJson({ removed });
  else printLines(lines);
  return failed ? EXIT.error : EXIT.done;
}

async function dropFill(call: Call, typed: string[], address: string, { json }: CommonOptions): Promise<number> {
  const { results: sources, failed } = await forEachTyped(typed, (source) => call('dropFill', { source, address }));
  if (json) printJson({ sources });
  else printLines(sourceLines(sources));
  return failed ? EXIT.error : EXIT.done;
}
