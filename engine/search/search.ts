import type { KindCounts } from '../../parsers/kinds.ts';
import type { Filter } from '../api.ts';
import { checkpoint, type Task } from '../task.ts';
import { entryFilter } from '../views/filter.ts';
import type { ItemSource } from '../views/item.ts';
import { commonerSpellings, correctionsOf } from './correct.ts';
import { itemFilter, sourceNames } from './filters.ts';
import { hitList, type HitList } from './hit-list.ts';
import { gradeItems, matcherOf, patternOf, shortName } from './match.ts';
import { isEmpty, parseQuery, refuseMistypedFilter, type Term } from './query.ts';
import { highestRank, rankItems } from './rank.ts';
import { indexOf, type SearchIndex } from './search-index.ts';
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

/** One term's grades, unless it matches nothing, and the texts that were looked for. */
interface TermMatch {
  term: Term;
  used: string[];
  grades: Uint8Array | undefined;
}

/** Finds the entries that have every term of `text`. The best match is first; among equals, risky kinds, then the newest. */
export async function searchSources<Source extends ItemSource>(
  sources: readonly Source[],
  text: string,
  filter: Filter | undefined,
  task: Task,
): Promise<SearchResult<Source>> {
  const query = parseQuery(text);
  const named = sourceNames(query, sources);
  const searched = sources.filter(({ name }) => named.size === 0 || named.has(name));
  const testFor = itemFilter(query, named);
  if (isEmpty(query)) return { searched, total: 0, page: () => [], kinds: {}, corrections: [], highlights: [] };
  const index = await indexOf(sources, task);
  const matches: TermMatch[] = [];
  for (const term of query.terms) {
    await checkpoint(task);
    const earlier = matches.find((match) => match.term.text === term.text && match.term.quoted === term.quoted);
    matches.push(earlier ?? matchTerm(term, index));
  }

  const inARow = matches.length > 1 ? patternOf(matches.map(({ used }) => used[0]).join(' ')) : undefined;
  const keep = filter && Object.values(filter).some((value) => value !== undefined) ? entryFilter(filter) : undefined;
  const grades = matches.map((match) => match.grades ?? new Uint8Array(index.items.length));
  const hits = rankItems(index, { grades, inARow, passes: testFor(index), keep });

  return {
    ...hitList(index.items, hits, highestRank(matches.length)),
    searched,
    kinds: hits.kinds,
    corrections: [...new Set(matches)].flatMap(({ term, used }) =>
      used.every((each) => each === term.text) ? [] : [{ typed: term.text, used }],
    ),
    highlights: [...new Set(matches.flatMap(({ used }) => used.flatMap((each) => [each, shortName(each) ?? each])))],
  };
}

function matchTerm(term: Term, index: SearchIndex): TermMatch {
  const matcher = matcherOf(term);
  const asTyped = { term, used: [term.text], grades: gradeItems(index, matcher) };
  if (term.quoted) return asTyped;

  const isFound = asTyped.grades !== undefined;
  if (!isFound) refuseMistypedFilter(term);
  const others = isFound ? commonerSpellings(term.text, index) : correctionsOf(term.text, index);
  if (others.length === 0) return asTyped;
  const guessed = others.map((text) => gradeItems(index, matcherOf({ text, quoted: 'open' })));
  const grades = asTyped.grades ?? new Uint8Array(index.items.length);
  // What was typed comes before any guess.
  for (const each of guessed) if (each) raiseGrades(grades, each, isFound ? GRADE.inside : GRADE.subject);
  return { term, used: isFound ? [term.text, ...others] : others, grades };
}

function raiseGrades(grades: Uint8Array, to: Uint8Array, most: number): void {
  for (let at = 0; at < grades.length; at++) grades[at] = Math.max(grades[at] ?? 0, Math.min(to[at] ?? 0, most));
}
