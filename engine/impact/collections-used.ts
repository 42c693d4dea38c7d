import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { scanProject } from './scan-project.ts';

/** Most names that are short and not core's are in these, which a project need not declare. */
export const USUAL_COLLECTIONS = ['community.general', 'ansible.posix'];

/** The collections that a project declares, lists under `collections:` or names in full, or that its short names suggest. */
export async function collectionsUsed(project: string, settings: Settings, task: Task): Promise<string[]> {
  const { dependencies, shortNames } = await scanProject(project, settings, task);
  const named = dependencies.filter(({ type }) => type === 'collection').map(({ name }) => name);
  const hasBareNames = shortNames.some(({ collections = [], listedOnly }) => !listedOnly && collections.length === 0);
  return [...new Set([...named, ...(hasBareNames ? USUAL_COLLECTIONS : [])])].sort();
}
