/** What a list's filter keeps. */

import { subjectMatches } from '../../parsers/facts/subjects.ts';
import { isCollectionName } from '../../parsers/galaxy-address.ts';
import type { Entry } from '../../parsers/model.ts';
import type { Filter } from '../api.ts';

export type EntryTest = (entry: Entry) => boolean;

/** The three ways in which the Ansible package announces that a whole collection came, went or is deprecated. */
const COLLECTION_NOTICE = [
  /^(\S+) \([\w ]*version\b/,
  /^The (?:\w+ )?(\S+) collection\b/,
  /^The (?:collection|removal of) (\S+) /,
];

/** `Node.js` and `setup.cfg` have the shape of a collection's name. */
const FILE_ENDING = /\.(?:cfg|ini|js|json|md|py|sh|tf|toml|ts|txt|ya?ml)$/i;

/** The parts of a filter that an entry alone decides. */
export function entryFilter({
  kinds = [],
  hints,
  subject,
  groups = [],
}: Filter): (entry: Pick<Entry, 'kind' | 'hints' | 'subjects' | 'group'>) => boolean {
  return (entry) =>
    (kinds.length === 0 ||
      kinds.includes(entry.kind) ||
      (hints === true && entry.hints.some((hint) => kinds.includes(hint)))) &&
    (!subject || isAbout(entry, subject.toLowerCase())) &&
    (groups.length === 0 || groups.includes(entry.group ?? ''));
}

/**
 * Keeps what is about these collections, or about none. Only in notes that are `combined` from many collections is an
 * entry with no group taken for a notice about another one: in a collection's own notes, it is about that collection.
 */
export function projectFilter(collections: readonly string[], combined: boolean): EntryTest {
  return ({ group, text }) => {
    if (group !== undefined) return !isOptionalCollection(group) || collections.includes(group.toLowerCase());
    const isNotice = combined && COLLECTION_NOTICE.some((pattern) => isOptionalCollection(pattern.exec(text)?.[1]));
    return !isNotice || collections.some((name) => text.toLowerCase().includes(name));
  };
}

/** Other groups, such as `Ansible-core`, concern every project. */
export function isOptionalCollection(name: string | undefined): name is string {
  return (
    name !== undefined && isCollectionName(name) && !FILE_ENDING.test(name) && name.toLowerCase() !== 'ansible.builtin'
  );
}

/** Whether the filter's subject, as it was typed, keeps what is about `name`. */
export function namesSubject(typed: string, name: string, group?: string): boolean {
  return isAbout({ subjects: [name], group }, typed.toLowerCase());
}

/** A playbook writes `community.general.slack` where its collection's notes say `slack`. */
function isAbout({ subjects, group }: Pick<Entry, 'subjects' | 'group'>, name: string): boolean {
  const has = (wanted: string): boolean =>
    subjects.some((each) => each.toLowerCase() === wanted || subjectMatches(each.toLowerCase(), wanted));
  if (has(name)) return true;
  const [, collection, short] = /^(\w+\.\w+)\.(.+)$/.exec(name) ?? [];
  return short !== undefined && has(short) && (!isOptionalCollection(group) || group.toLowerCase() === collection);
}
