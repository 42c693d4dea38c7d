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
    (!subject || entry.subjects.some((each) => each === subject || subjectMatches(each, subject))) &&
    (groups.length === 0 || groups.includes(entry.group ?? '')) &&
    (!collections || !isCollectionName(entry.group) || collections.includes(entry.group.toLowerCase()));
}

/** Other groups, such as `Ansible-core`, concern every project. */
function isCollectionName(group: string | undefined): group is string {
  return group !== undefined && /^\w+\.\w+$/.test(group) && group.toLowerCase() !== 'ansible.builtin';
}
