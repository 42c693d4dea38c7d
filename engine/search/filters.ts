/** What the filters of a query let through. The values of one filter are alternatives. */

import { RelnotesError } from '../../parsers/errors.ts';
import { subjectMatches } from '../../parsers/facts/subjects.ts';
import { KINDS, RISKY_KINDS } from '../../parsers/kinds.ts';
import type { Kind } from '../../parsers/model.ts';
import type { ItemSource } from '../views/item.ts';
import type { Query } from './query.ts';
import type { SearchIndex } from './search-index.ts';
import { versionFilter } from './version-filter.ts';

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
export function itemFilter(query: Query, sources: ReadonlySet<string>): (index: SearchIndex) => ItemTest | undefined {
  const kinds = query.kind.flatMap(kindsNamed);
  const wantsKind = KINDS.map((kind) => kinds.includes(kind));
  const wantsGroup = remembered((group) => query.group.some((value) => group.toLowerCase().includes(value)));
  const wantsVersion = query.version.length > 0 && remembered(versionFilter(query.version));
  return (index) => {
    const tests: ItemTest[] = [];
    if (kinds.length > 0) tests.push((at) => wantsKind[index.kinds[at] ?? 0] === true);
    if (sources.size > 0) tests.push((at) => sources.has(index.items[at]?.source.name ?? ''));
    if (query.subject.length > 0) tests.push(subjectTest(index, query.subject));
    if (query.group.length > 0) tests.push((at) => wantsGroup(index.items[at]?.entry.group ?? ''));
    if (wantsVersion) tests.push((at) => wantsVersion(index.items[at]?.version ?? ''));
    return allOf(tests);
  };
}

/** What the query's `source:` stands for. Empty where it has none. */
export function sourceNames(query: Query, sources: readonly ItemSource[]): Set<string> {
  return new Set(query.source.flatMap((value) => sourcesNamed(value, sources)));
}

function allOf([first, ...others]: ItemTest[]): ItemTest | undefined {
  const rest = first && allOf(others);
  return rest ? (position) => first(position) && rest(position) : first;
}

/** A value is a whole name where a source has that name, and else a part of names. */
function sourcesNamed(value: string, sources: readonly ItemSource[]): string[] {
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
function subjectTest({ bySubject }: SearchIndex, values: readonly string[]): ItemTest {
  const names = values.flatMap((value) => [value, value.replace(/^\w+\.\w+\.(?=\w)/, '')]);
  const matching = [...bySubject].filter(([subject]) =>
    names.some((name) => subjectMatches(subject, name) || subjectMatches(name, subject)),
  );
  const positions = new Set(matching.flatMap(([, held]) => held));
  return (position) => positions.has(position);
}

/** Thousands of entries share a few versions and groups. */
function remembered(test: (name: string) => boolean): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    if (!answers.has(name)) answers.set(name, test(name));
    return answers.get(name) === true;
  };
}
