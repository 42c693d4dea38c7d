import { isRead } from '../../parsers/lazy-sections.ts';
import { checkpoint, type Task } from '../task.ts';
import type { History } from './history.ts';

/** Call before work that needs every version's entries, so that reading them lets other calls through. */
export async function readEntries({ versions }: History, task: Task): Promise<void> {
  for (const version of versions) {
    if (isRead(version)) continue;
    await checkpoint(task);
    void version.sections;
  }
}
