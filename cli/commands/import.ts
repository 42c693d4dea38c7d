import { importReview } from '../../engine/review/import.ts';
import { userPath } from '../../engine/settings.ts';
import { readTextFile } from '../../engine/text-file.ts';
import { importWords } from '../../parsers/wording.ts';
import { withLibrary } from '../context.ts';
import type { CommonOptions } from '../options.ts';
import { isPiped, readPiped } from '../piped-input.ts';
import { line, printJson, printLines } from '../terminal/print.ts';

export function run(file: string, options: CommonOptions & { project?: string }): Promise<void> {
  return withLibrary(options, async ({ library: { settings }, task }) => {
    const text = await (isPiped(file) ? readPiped(file) : readTextFile(userPath(file, settings)));
    const result = await importReview(
      settings.home,
      text,
      options.project && userPath(options.project, settings),
      task,
    );
    if (options.json) printJson(result);
    else printLines([line(importWords(result))]);
  });
}
