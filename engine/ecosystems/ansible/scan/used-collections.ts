/** The collections that a project uses, by which `--project` narrows a combined changelog. */

import { placeWords } from '../../../../parsers/impact-wording.ts';
import { scanProject } from '../../../project/scan-project.ts';
import type { Settings } from '../../../settings.ts';
import type { Task } from '../../../task.ts';
import { scanAnsible } from './index.ts';

export interface UsedCollections {
  collections: string[];
  /** Why there may be more, in whole sentences. */
  unchecked: string[];
}

export async function usedCollections(project: string, settings: Settings, task: Task): Promise<UsedCollections> {
  const { results } = await scanProject(project, [scanAnsible], settings, task);
  const [{ dependencies, shortNames, unread, found }] = results;
  const names = dependencies.filter(({ type }) => type === 'collection').map(({ name }) => name);
  for (const { fallback } of shortNames) if (fallback) names.push(fallback.collection);
  const unchecked = unread.map((each) => `${placeWords(each)} was not checked. ${each.reason}`);
  if (!found && unread.length === 0) unchecked.push('No Ansible file was found in the project.');
  return { collections: [...new Set(names)].sort(), unchecked };
}
