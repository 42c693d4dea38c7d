import type { Input, Output } from '../api.ts';
import { isSourceFailure } from '../failure.ts';
import { diffHistory } from '../history/diff.ts';
import type { Library } from './library.ts';
import type { Task } from '../task.ts';

/** A fill that fails leaves its gap, which the diff then reports. */
export async function fillGaps(
  { source, from, to }: Input<'fillGaps'>,
  library: Library,
  task: Task,
): Promise<Output<'fillGaps'>> {
  const { history, origin } = await library.open(source, { ...task, range: { from, to } });
  const failures: string[] = [];
  for (const address of new Set(diffHistory(history, from, to).gaps.flatMap(({ fill }) => fill ?? []))) {
    try {
      await library.fill(origin.address, address, task);
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failures.push(error.message);
    }
  }
  return { failures };
}
