import { withEngine } from '../context.ts';
import { markFinder, printMark, type MarkOptions } from '../find-mark.ts';

export function run(source: string, id: string, options: MarkOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const { target } = await (await markFinder(call, source, options))(id, 'orphan');
    await call('mark', { target, status: null, note: '' });
    printMark({ target }, options);
  });
}
