/** Turns the grades of one source's items into ranks: 0 for no hit, and else the higher the better. */

import { isRisky, KINDS } from '../../parsers/kinds.ts';
import type { Entry } from '../../parsers/model.ts';
import type { ItemTest } from './filters.ts';
import { gradeText, type Pattern } from './match.ts';
import type { SourceIndex } from './source-index.ts';
import { GRADE } from './words.ts';

interface Ranking {
  /** For each term. */
  grades: readonly Uint8Array[];
  /** The terms next to each other, as they were typed. */
  inARow: Pattern | undefined;
  /** The query's own filters. */
  passes: ItemTest | undefined;
  /** The list's filter. Hits are added to `kindCounts` before it. */
  keep: ((entry: Entry) => boolean) | undefined;
  kindCounts: Uint32Array;
}

const IN_A_ROW_BONUS = GRADE.whole;
const RISKY = KINDS.map(isRisky);

export function highestRank(termCount: number): number {
  return toRank(termCount * GRADE.subject + IN_A_ROW_BONUS, true);
}

/** Each step is a loop of its own, so that the first query to need one does not throw away the others' compiled code. */
export function rankItems(index: SourceIndex, { grades, inARow, passes, keep, kindCounts }: Ranking): Uint16Array {
  const { items, texts, kinds } = index;
  const scores = sumGrades(grades, items.length);
  if (passes) dropUnless(scores, passes);
  countKinds(scores, kinds, kindCounts);
  if (keep) dropUnless(scores, (position) => items[position] !== undefined && keep(items[position].entry));
  if (inARow) addBonus(scores, texts, inARow);
  return toRanks(scores, kinds);
}

function dropUnless(scores: Uint16Array, passes: ItemTest): void {
  for (let position = 0; position < scores.length; position++) {
    if (scores[position] !== 0 && !passes(position)) scores[position] = 0;
  }
}

function countKinds(scores: Uint16Array, kinds: Uint8Array, counts: Uint32Array): void {
  for (let position = 0; position < scores.length; position++) {
    if (scores[position] === 0) continue;
    const kind = kinds[position] ?? 0;
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
}

function addBonus(scores: Uint16Array, texts: readonly string[], inARow: Pattern): void {
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position] ?? 0;
    if (score > 0 && gradeText(texts[position] ?? '', inARow) >= GRADE.start) scores[position] = score + IN_A_ROW_BONUS;
  }
}

/** In place. */
function toRanks(scores: Uint16Array, kinds: Uint8Array): Uint16Array {
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position] ?? 0;
    if (score > 0) scores[position] = toRank(score, RISKY[kinds[position] ?? 0] === true);
  }
  return scores;
}

/** 0 where an item lacks a term. With no terms, every item scores the same. */
function sumGrades([first, ...others]: readonly Uint8Array[], length: number): Uint16Array {
  const scores = first ? new Uint16Array(first) : new Uint16Array(length).fill(1);
  for (const grades of others) {
    for (let position = 0; position < length; position++) {
      const score = scores[position] ?? 0;
      if (score > 0) scores[position] = grades[position] ? score + (grades[position] ?? 0) : 0;
    }
  }
  return scores;
}

function toRank(score: number, risky: boolean): number {
  return score * 2 + (risky ? 1 : 0);
}
