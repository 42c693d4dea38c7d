import type { KindCounts } from '../../parsers/kinds.ts';
import type { Filter } from '../api.ts';
import { checkpoint, type Task } from '../task.ts';
import { commonerSpellings, correctionsOf } from './correct.ts';
import { listFilter, queryFilter, sourceNames } from './filters.ts';
import { hitList, type HitList } from './hit-list.ts';
import type { IndexedSource } from './indexed-source.ts';
import { gradeItems, matcherOf, patternOf, shortName } from './match.ts';
import { isEmpty, parseQuery, refuseMistypedFilter, type Term } from './query.ts';
import { kindsOf, rankItems } from './rank.ts';
import { GRADE } from './words.ts';

interface SearchResult<Source> extends HitList {
  /** The sources that the query's `source:` leaves. */
  searched: Source[];
  /** Of the hits before `filter`. */
  kinds: KindCounts;
  corrections: { typed: string; used: string[] }[];
  /** In lower case. */
  highlights: string[];
}

/** By source. One in which nothing matches has none. */
type Grades = (Uint8Array | undefined)[];

/** One term's grades, and the texts that were looked for. */
interface TermMatch {
  term: Term;
  used: string[];
  grades: Grades;
}

/** Finds the entries that have every term of `text`. The best match is first; among equals, risky kinds, then the newest. */
export async function searchSources<Source extends IndexedSource>(
  sources: readonly Source[],
  text: string,
  filter: Filter | undefined,
  task: Task,
): Promise<SearchResult<Source>> {
  const query = parseQuery(text);
  const named = sourceNames(query, sources);
  const isSearched = ({ name }: Source): boolean => named.size === 0 || named.has(name);
  const searched = sources.filter(isSearched);
  const testFor = queryFilter(query);
  if (isEmpty(query)) return { ...hitList([]), searched, kinds: {}, corrections: [], highlights: [] };
  const matches: TermMatch[] = [];
  for (const term of query.terms) {
    await checkpoint(task);
    const earlier = matches.find((match) => match.term.text === term.text && match.term.quoted === term.quoted);
    matches.push(earlier ?? matchTerm(term, sources));
  }

  const inARow = matches.length > 1 ? patternOf(matches.map(({ used }) => used[0]).join(' ')) : undefined;
  const hits = sources.flatMap((source, at) => {
    const grades = matches.map((match) => match.grades[at]);
    if (!isSearched(source) || !grades.every((each) => each !== undefined)) return [];
    return rankItems(source, {
      grades,
      inARow,
      passes: testFor(source.index),
      keeps: listFilter(source.index, filter),
    });
  });

  return {
    ...hitList(hits),
    searched,
    kinds: kindsOf(hits),
    corrections: [...new Set(matches)].flatMap(({ term, used }) =>
      used.every((each) => each === term.text) ? [] : [{ typed: term.text, used }],
    ),
    highlights: [...new Set(matches.flatMap(({ used }) => used.flatMap((each) => [each, shortName(each) ?? each])))],
  };
}

function matchTerm(term: Term, sources: readonly IndexedSource[]): TermMatch {
  const grades = gradeSources(term, sources);
  const asTyped = { term, used: [term.text], grades };
  if (term.quoted) return asTyped;

  const isFound = grades.some((each) => each !== undefined);
  if (!isFound) refuseMistypedFilter(term);
  const others = isFound ? commonerSpellings(term.text, sources) : correctionsOf(term.text, sources);
  if (others.length === 0) return asTyped;
  for (const text of others) {
    for (const [at, guessed] of gradeSources({ text, quoted: 'open' }, sources).entries()) {
      // What was typed comes before any guess.
      const most = isFound ? GRADE.inside : GRADE.subject;
      if (guessed) raiseGrades((grades[at] ??= new Uint8Array(guessed.length)), guessed, most);
    }
  }
  return { term, used: isFound ? [term.text, ...others] : others, grades };
}

function gradeSources(term: Term, sources: readonly IndexedSource[]): Grades {
  const matcher = matcherOf(term);
  return sources.map((source) => gradeItems(source, matcher));
}

function raiseGrades(grades: Uint8Array, to: Uint8Array, most: number): void {
  for (let at = 0; at < grades.length; at++) grades[at] = Math.max(grades[at] ?? 0, Math.min(to[at] ?? 0, most));
}
