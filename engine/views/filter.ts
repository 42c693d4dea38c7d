import { subjectMatches } from '../../parsers/facts/subjects.ts';
import type { Entry } from '../../parsers/model.ts';
import type { Filter } from '../api.ts';

/** The parts of a filter that an entry alone decides. `project` must have been turned into `collections`. */
export function entryFilter(
  { kinds = [], hints, subject, groups = [] }: Filter,
  collections?: readonly string[],
): (entry: Entry) => boolean {
  return (entry) =>
    (kinds.length === 0 ||
      kinds.includes(entry.kind) ||
      (hints === true && entry.hints.some((hint) => kinds.includes(hint)))) &&
    (!subject || isAbout(entry, subject)) &&
    (groups.length === 0 || groups.includes(entry.group ?? '')) &&
    (!collections || !isCollectionName(entry.group) || collections.includes(entry.group.toLowerCase()));
}

/** A playbook writes `community.general.slack` where its collection's notes say `slack`. */
function isAbout({ subjects, group }: Entry, name: string): boolean {
  const has = (wanted: string): boolean => subjects.some((each) => each === wanted || subjectMatches(each, wanted));
  if (has(name)) return true;
  const [, collection, short] = /^(\w+\.\w+)\.(.+)$/.exec(name) ?? [];
  return short !== undefined && has(short) && (!isCollectionName(group) || group.toLowerCase() === collection);
}

/** Other groups, such as `Ansible-core`, concern every project. */
function isCollectionName(group: string | undefined): group is string {
  return group !== undefined && /^\w+\.\w+$/.test(group) && group.toLowerCase() !== 'ansible.builtin';
}
