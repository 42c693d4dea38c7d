import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { scanProject } from './scan-project.ts';

/** The collections that a project declares, lists under `collections:` or names in full. */
export async function collectionsUsed(project: string, settings: Settings, task: Task): Promise<string[]> {
  const { dependencies } = await scanProject(project, settings, task);
  return dependencies
    .filter(({ type }) => type === 'collection')
    .map(({ name }) => name)
    .sort();
}
