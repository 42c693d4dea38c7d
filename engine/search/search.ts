import { KINDS, type KindCounts } from '../../parsers/kinds.ts';
import type { Filter } from '../api.ts';
import { checkpoint, type Task } from '../task.ts';
import { entryFilter } from '../views/filter.ts';
import type { ItemSource } from '../views/item.ts';
import { commonerSpellings, correctionsOf } from './correct.ts';
import { chooseSources, itemFilter } from './filters.ts';
import { hitList, type HitList } from './hit-list.ts';
import { gradeItems, matcherOf, patternOf, shortName } from './match.ts';
import { isEmpty, parseQuery, refuseMistypedFilter, type Term } from './query.ts';
import { highestRank, rankItems } from './rank.ts';
import { indexOf, type SourceIndex } from './source-index.ts';
import { GRADE } from './words.ts';

interface SearchResult extends HitList {
  /** Of the hits before `filter`. */
  kinds: KindCounts;
  corrections: { typed: string; used: string[] }[];
  /** In lower case. */
  highlights: string[];
}

/** One term's grades for each source, and the texts that were looked for. */
interface TermMatch {
  term: Term;
  used: string[];
  grades: (Uint8Array | undefined)[];
}

/** Finds the entries that have every term of `text`. The best match is first; among equals, risky kinds, then the newest. */
export async function searchSources(
  sources: readonly ItemSource[],
  text: string,
  filter: Filter | undefined,
  task: Task,
): Promise<SearchResult> {
  const query = parseQuery(text);
  const testFor = itemFilter(query);
  const chosen = isEmpty(query) ? [] : chooseSources(sources, query.source);

  const indexed: { source: ItemSource; index: SourceIndex }[] = [];
  for (const [done, source] of chosen.entries()) {
    const progress = { message: `Indexing ${source.name}`, done, total: chosen.length };
    indexed.push({ source, index: await indexOf(source, task, progress) });
  }
  const indexes = indexed.map(({ index }) => index);
  const matches: TermMatch[] = [];
  for (const term of query.terms) {
    await checkpoint(task);
    const earlier = matches.find((match) => match.term.text === term.text && match.term.quoted === term.quoted);
    matches.push(earlier ?? matchTerm(term, indexes));
  }

  const inARow = matches.length > 1 ? patternOf(matches.map(({ used }) => used[0]).join(' ')) : undefined;
  const keep = filter && Object.values(filter).some((value) => value !== undefined) ? entryFilter(filter) : undefined;
  const kindCounts = new Uint32Array(KINDS.length);
  const found = indexed.flatMap(({ source, index }, at) => {
    const grades = matches.map((match) => match.grades[at]);
    if (!grades.every((each) => each !== undefined)) return [];
    const ranks = rankItems(index, { grades, inARow, passes: testFor(index), keep, kindCounts });
    return [{ source, items: index.items, ranks }];
  });

  return {
    ...hitList(found, highestRank(matches.length)),
    kinds: Object.fromEntries(KINDS.flatMap((kind, at) => (kindCounts[at] ? [[kind, kindCounts[at]]] : []))),
    corrections: [...new Set(matches)].flatMap(({ term, used }) =>
      used.every((each) => each === term.text) ? [] : [{ typed: term.text, used }],
    ),
    highlights: [...new Set(matches.flatMap(({ used }) => used.flatMap((each) => [each, shortName(each) ?? each])))],
  };
}

function matchTerm(term: Term, indexes: readonly SourceIndex[]): TermMatch {
  const matcher = matcherOf(term);
  const asTyped = { term, used: [term.text], grades: indexes.map((index) => gradeItems(index, matcher)) };
  if (term.quoted) return asTyped;

  const isFound = asTyped.grades.some((grades) => grades !== undefined);
  if (!isFound) refuseMistypedFilter(term);
  const others = isFound ? commonerSpellings(term.text, indexes) : correctionsOf(term.text, indexes);
  if (others.length === 0) return asTyped;
  const matchers = others.map((text) => matcherOf({ text, quoted: 'open' }));
  const grades = indexes.map((index, at) => {
    const guessed = bestGrades(matchers.map((each) => gradeItems(index, each)));
    // What was typed comes before any guess.
    return isFound ? bestGrades([asTyped.grades[at], guessed?.map((grade) => Math.min(grade, GRADE.inside))]) : guessed;
  });
  return { term, used: isFound ? [term.text, ...others] : others, grades };
}

function bestGrades(alternatives: (Uint8Array | undefined)[]): Uint8Array | undefined {
  return alternatives.reduce((best, next) =>
    best && next ? best.map((grade, at) => Math.max(grade, next[at] ?? 0)) : (best ?? next),
  );
}
