import { withEngine } from '../context.ts';
import { markFinder, printMark, type MarkOptions } from '../find-mark.ts';

export function run(source: string, id: string, newId: string, options: MarkOptions): Promise<void> {
  return withEngine(options, async (call) => {
    const find = await markFinder(call, source, options);
    const [from, to] = [await find(id, 'orphan'), await find(newId)];
    const mark = await call('moveMark', { from: from.target, to: to.target });
    printMark({ target: to.target, mark: mark ?? undefined }, options);
  });
}
