/** The filters that say what the user cares about: a subject, groups and a project. */

import type { Entry } from '../../parsers/model.ts';
import type { Filter } from '../api.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { entryFilter, isOptionalCollection, projectFilter, type EntryTest } from './filter.ts';
import type { Item, ItemSource } from './item.ts';

export interface Scope {
  /** Absent where none of those filters is set. */
  includes?: EntryTest;
  /** Why it may leave out what it should include, as sentences. */
  unchecked: string[];
}

export async function scopeOf(
  { subject, groups = [], project }: Filter,
  sources: readonly ItemSource[],
  settings: Settings,
  task: Task,
  changes: readonly Item[] = [],
): Promise<Scope> {
  if (!subject && groups.length === 0 && project === undefined) return { unchecked: [] };
  const entries = sources.flatMap(entriesOf).concat(changes.map(({ entry }) => entry));
  const names = sources.map(({ name }) => name).join(' or ');
  // A mistyped name keeps nothing, which would read as good news.
  const unchecked = [
    ...(subject && !entries.some(entryFilter({ subject })) ? [`subject ${subject}`] : []),
    ...groups.filter((group) => !entries.some(entryFilter({ groups: [group] }))).map((group) => `group ${group}`),
  ].map((words) => `No entry in any version of ${names} has the ${words}. Check its spelling.`);
  const isNamed = entryFilter({ subject, groups });
  if (project === undefined) return { includes: isNamed, unchecked };

  const { usedCollections } = await import('../ecosystems/ansible/scan/used-collections.ts');
  const used = await usedCollections(project, settings, task);
  const combined = entries.some(({ group }) => isOptionalCollection(group));
  const isUsed = projectFilter(used.collections, combined);
  return { includes: (entry) => isNamed(entry) && isUsed(entry), unchecked: [...unchecked, ...used.unchecked] };
}

function entriesOf({ history: { versions, guides } }: ItemSource): Entry[] {
  return [...versions, ...guides.flatMap(({ changelog }) => changelog.versions)].flatMap(({ sections }) =>
    sections.flatMap(({ entries }) => entries),
  );
}
