/** What the filters of a query and of a list let through. The values of one filter are alternatives. */

import { RelnotesError } from '../../parsers/errors.ts';
import { subjectMatches } from '../../parsers/facts/subjects.ts';
import { KINDS, RISKY_KINDS } from '../../parsers/kinds.ts';
import type { Kind } from '../../parsers/model.ts';
import { remembering } from '../../parsers/remember.ts';
import type { Filter } from '../api.ts';
import { entryFilter, namesSubject } from '../views/filter.ts';
import { postingsFor } from './postings.ts';
import type { Query } from './query.ts';
import { columnTest, groupAt, type SourceIndex } from './source-index.ts';
import { versionFilter } from './version-filter.ts';
import { wordsOf } from './vocabulary.ts';

/** Whether to keep the item at a position of the index. */
export type ItemTest = (position: number) => boolean;

const KIND_WORDS: readonly (readonly [string, readonly Kind[]])[] = [
  ...KINDS.map((kind) => [kind, [kind]] as const),
  ['risky', RISKY_KINDS],
  ['bugfixes', ['fixed']],
  ['fixes', ['fixed']],
  ['features', ['added']],
  ['deprecations', ['deprecated']],
  ['removals', ['removed']],
  ['changes', ['changed']],
  ['known-issues', ['known-issue']],
  ['notes', ['note']],
];

/** Throws for a value that cannot be read. The result gives the test for an index, if there is any. */
export function queryFilter(query: Query): (index: SourceIndex) => ItemTest | undefined {
  const kinds = query.kind.flatMap(kindsNamed);
  const wantsGroup = (group: string): boolean => query.group.some((value) => group.toLowerCase().includes(value));
  const wantsVersion = query.version.length > 0 && remembering(versionFilter(query.version));
  return (index) => {
    const tests: ItemTest[] = [];
    if (kinds.length > 0) tests.push(columnTest(index.labels, ({ kind }) => kinds.includes(kind)));
    if (query.subject.length > 0) tests.push(subjectTest(index, query.subject));
    if (query.group.length > 0) tests.push(columnTest(index.labels, ({ group = '' }) => wantsGroup(group)));
    if (wantsVersion) tests.push(columnTest(index.versions, wantsVersion));
    return allOf(tests);
  };
}

/** `entryFilter`, on what the index knows of an entry. */
export function listFilter(index: SourceIndex, filter: Filter | undefined): ItemTest | undefined {
  if (!filter) return undefined;
  const { subject, ...rest } = filter;
  const hasLabels = entryFilter(rest);
  const tests = [columnTest(index.labels, (labels) => hasLabels({ ...labels, subjects: [] }))];
  if (subject) {
    const positions = subjectsOf(index, (name) => namesSubject(subject, name)).flatMap((name) =>
      [...postingsFor(index.subjects, name)].filter((at) => namesSubject(subject, name, groupAt(index, at))),
    );
    tests.push(isAmong(positions));
  }
  return allOf(tests);
}

/** What the query's `source:` stands for. Empty where it has none. */
export function sourceNames(query: Query, sources: readonly { name: string }[]): Set<string> {
  return new Set(query.source.flatMap((value) => sourcesNamed(value, sources)));
}

function allOf([first, ...others]: ItemTest[]): ItemTest | undefined {
  const rest = first && allOf(others);
  return rest ? (position) => first(position) && rest(position) : first;
}

/** A value is a whole name where a source has that name, and else a part of names. */
function sourcesNamed(value: string, sources: readonly { name: string }[]): string[] {
  const names = sources.map(({ name }) => name);
  const exact = names.filter((name) => name.toLowerCase() === value);
  const named = exact.length > 0 ? exact : names.filter((name) => name.toLowerCase().includes(value));
  if (named.length > 0) return named;
  throw new RelnotesError('usage', `None of the sources searched has "${value}" in its name.`);
}

function kindsNamed(value: string): readonly Kind[] {
  const typed = value.replace(/[ _]/g, '-');
  const kinds = KIND_WORDS.flatMap(([word, meant]) => (word.startsWith(typed) ? meant : []));
  if (kinds.length > 0) return kinds;
  throw new RelnotesError('usage', `"${value}" is not a kind. After kind: write ${KINDS.join(', ')} or risky.`);
}

/** Either side may be a glob. `acme.cloud.server` is also the subject `server`, as a collection's own notes call it. */
function subjectTest(index: SourceIndex, values: readonly string[]): ItemTest {
  const names = values.flatMap((value) => [value, value.replace(/^\w+\.\w+\.(?=\w)/, '')]);
  const matching = subjectsOf(index, (subject) =>
    names.some((name) => subjectMatches(subject, name) || subjectMatches(name, subject)),
  );
  return isAmong(matching.flatMap((subject) => [...postingsFor(index.subjects, subject)]));
}

function subjectsOf({ subjects }: SourceIndex, isWanted: (subject: string) => boolean): string[] {
  return wordsOf(subjects.vocabulary).filter(isWanted);
}

function isAmong(positions: readonly number[]): ItemTest {
  const all = new Set(positions);
  return (position) => all.has(position);
}
