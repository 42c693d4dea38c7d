import type { MarkStatus } from '../../engine/api.ts';
import { withEngine } from '../context.ts';
import { markFinder, printMark, type MarkOptions } from '../find-mark.ts';

export function run(
  source: string,
  id: string,
  status: MarkStatus | 'none',
  options: MarkOptions & { note?: string },
): Promise<void> {
  return withEngine(options, async (call) => {
    const { target } = await (await markFinder(call, source, options))(id);
    const mark = await call('mark', { target, status: status === 'none' ? null : status, note: options.note });
    printMark({ target, mark: mark ?? undefined }, options);
  });
}
