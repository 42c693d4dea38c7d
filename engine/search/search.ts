import { isRisky, KINDS, type KindCounts } from '../../parsers/kinds.ts';
import type { Entry } from '../../parsers/model.ts';
import type { Filter } from '../api.ts';
import type { Task } from '../task.ts';
import { entryFilter } from '../views/filter.ts';
import type { ItemSource } from '../views/item.ts';
import { chooseSources, itemFilters, type ItemTest } from './filters.ts';
import { hitList, type HitList } from './hit-list.ts';
import { gradeItems, gradeText, matcherOf, patternOf, shortName } from './match.ts';
import { isEmpty, parseQuery, refuseMistypedFilter, type Term } from './query.ts';
import { indexOf, type SourceIndex } from './source-index.ts';
import { GRADE } from './words.ts';

export interface SearchResult extends HitList {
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

/** Added to the score of an entry that has the terms next to each other, as they were typed. */
const IN_A_ROW = GRADE.whole;
const RISKY = KINDS.map((kind) => Number(isRisky(kind)));

/** Finds the entries that have every term of `text`. The best match is first; among equals, risky kinds, then the newest. */
export async function searchSources(
  sources: readonly ItemSource[],
  text: string,
  filter: Filter | undefined,
  task: Task,
): Promise<SearchResult> {
  const query = parseQuery(text);
  const testsFor = itemFilters(query);
  const chosen = isEmpty(query) ? [] : chooseSources(sources, query.source);

  const indexed: { source: ItemSource; index: SourceIndex }[] = [];
  for (const [done, source] of chosen.entries()) {
    const progress = { message: `Indexing ${source.name}`, done, total: chosen.length };
    indexed.push({ source, index: await indexOf(source, task, progress) });
  }
  const indexes = indexed.map(({ index }) => index);
  const matches: TermMatch[] = [];
  for (const term of query.terms) matches.push(await matchTerm(term, indexes));

  const inARow = matches.length > 1 ? patternOf(matches.map(({ used }) => used[0]).join(' ')) : undefined;
  const keep = filter && entryFilter(filter);
  const kindCounts = new Uint32Array(KINDS.length);
  const found = indexed.flatMap(({ source, index }, at) => {
    const grades = matches.map((match) => match.grades[at]);
    if (!grades.every((each) => each !== undefined)) return [];
    const ranks = sumGrades(grades, index.items.length);
    finishRanks(ranks, index, { tests: testsFor(index), keep, inARow, kindCounts });
    return [{ source, items: index.items, ranks }];
  });

  return {
    ...hitList(found, toRank(1 + matches.length * GRADE.subject + IN_A_ROW, 1)),
    kinds: Object.fromEntries(KINDS.flatMap((kind, at) => (kindCounts[at] ? [[kind, kindCounts[at]]] : []))),
    corrections: matches.flatMap(({ term, used }) => (used[0] === term.text ? [] : [{ typed: term.text, used }])),
    highlights: [...new Set(matches.flatMap(({ used }) => used.flatMap((each) => [each, shortName(each) ?? each])))],
  };
}

async function matchTerm(term: Term, indexes: readonly SourceIndex[]): Promise<TermMatch> {
  const matcher = matcherOf(term);
  const asTyped = { term, used: [term.text], grades: indexes.map((index) => gradeItems(index, matcher)) };
  if (term.quoted || asTyped.grades.some((grades) => grades !== undefined)) return asTyped;

  refuseMistypedFilter(term);
  const { correctionsOf } = await import('./correct.ts');
  const used = correctionsOf(term.text, indexes);
  if (used.length === 0) return asTyped;
  const matchers = used.map((text) => matcherOf({ text, quoted: 'open' }));
  return { term, used, grades: indexes.map((index) => bestGrades(matchers.map((each) => gradeItems(index, each)))) };
}

function bestGrades(alternatives: (Uint8Array | undefined)[]): Uint8Array | undefined {
  return alternatives.reduce((best, next) =>
    best && next ? best.map((grade, at) => Math.max(grade, next[at] ?? 0)) : (best ?? next),
  );
}

/** One more than the sum of an item's grades, or 0 where it lacks a term. */
function sumGrades(terms: readonly Uint8Array[], length: number): Uint16Array {
  const scores = new Uint16Array(length).fill(1);
  for (const grades of terms) {
    for (let position = 0; position < length; position++) {
      const score = scores[position] ?? 0;
      const grade = grades[position] ?? 0;
      scores[position] = score > 0 && grade > 0 ? score + grade : 0;
    }
  }
  return scores;
}

interface Finish {
  /** The query's own filters. They apply before kinds are counted, and `keep` after. */
  tests: ItemTest[];
  keep: ((entry: Entry) => boolean) | undefined;
  inARow: RegExp | undefined;
  kindCounts: Uint32Array;
}

/** Turns scores into ranks, in place. */
function finishRanks(scores: Uint16Array, index: SourceIndex, { tests, keep, inARow, kindCounts }: Finish): void {
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position] ?? 0;
    const item = index.items[position];
    if (score === 0 || !item) continue;
    scores[position] = 0;
    if (tests.length > 0 && !tests.every((test) => test(item, position))) continue;
    const kind = index.kinds[position] ?? 0;
    kindCounts[kind] = (kindCounts[kind] ?? 0) + 1;
    if (keep && !keep(item.entry)) continue;
    const bonus = inARow && gradeText(item.entry.text, inARow) >= GRADE.start ? IN_A_ROW : 0;
    scores[position] = toRank(score + bonus, RISKY[kind] ?? 0);
  }
}

function toRank(score: number, risky: number): number {
  return score * 2 + risky;
}
