import { SOURCES_AT_ONCE } from '../../engine/library/library.ts';
import { forEachTyped, withLibrary } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { printJson, printLines } from '../terminal/print.ts';
import { sourceLines } from '../terminal/sources.ts';

export function run(typed: string[], options: CommonOptions): Promise<number> {
  return withLibrary(options, async ({ library, task }) => {
    const chosen = typed.length > 0 ? typed : (await library.list(task)).map(({ id }) => id);
    const { results: sources, failed } = await forEachTyped(
      chosen,
      (source) => library.refresh(source, task),
      SOURCES_AT_ONCE,
    );
    if (options.json) printJson({ sources });
    else printLines(sourceLines(sources));
    return failed || sources.some(({ failure }) => failure) ? EXIT.error : EXIT.done;
  });
}
