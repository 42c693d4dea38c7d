import { countMarks } from '../../engine/review/marks.ts';
import { plural } from '../../parsers/wording.ts';
import { forEachTyped, withLibrary } from '../context.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommonOptions } from '../options.ts';
import { line, printJson, printLines } from '../terminal/print.ts';

export function run(typed: string[], options: CommonOptions): Promise<number> {
  return withLibrary(options, async ({ library }) => {
    const { results: removed, failed } = await forEachTyped(typed, async (source) => {
      const { id, name } = await library.remove(source);
      return { id, name, marksKept: countMarks(library.settings.home, name) };
    });
    const lines = removed.map(({ name, marksKept }) =>
      line(
        `Removed ${name}.`,
        marksKept > 0 ? ` Kept ${plural(marksKept, 'review mark')}, for when it is added again.` : '',
      ),
    );
    if (options.json) printJson({ removed });
    else printLines(lines);
    return failed ? EXIT.error : EXIT.done;
  });
}
