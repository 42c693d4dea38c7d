/** Turns the grades of items into ranked hits. */

import { isRisky, KINDS, type KindCounts } from '../../parsers/kinds.ts';
import type { Entry } from '../../parsers/model.ts';
import type { ItemTest } from './filters.ts';
import { gradeText, type Pattern } from './match.ts';
import type { SearchIndex } from './search-index.ts';
import { GRADE } from './words.ts';

interface Ranking {
  /** For each term. */
  grades: readonly Uint8Array[];
  /** The terms next to each other, as they were typed. */
  inARow: Pattern | undefined;
  /** The query's own filters. */
  passes: ItemTest | undefined;
  /** The list's filter. */
  keep: ((entry: Entry) => boolean) | undefined;
}

export interface Hits {
  /** In the order of the index. */
  positions: Uint32Array;
  /** Of each. Higher is better. */
  ranks: Uint16Array;
  /** Of the hits before the list's filter. */
  kinds: KindCounts;
}

const IN_A_ROW_BONUS = GRADE.whole;
const RISKY = KINDS.map(isRisky);

export function highestRank(termCount: number): number {
  return toRank(termCount * GRADE.subject + IN_A_ROW_BONUS, true);
}

/** Each step is a loop of its own, so that the first query to need one does not throw away the others' compiled code. */
export function rankItems({ items, texts, kinds }: SearchIndex, { grades, inARow, passes, keep }: Ranking): Hits {
  const [first = new Uint8Array(items.length).fill(GRADE.inside), ...others] = grades;
  let positions = graded(first);
  for (const other of others) positions = narrowed(positions, (position) => other[position] !== GRADE.none);
  if (passes) positions = narrowed(positions, passes);
  const kindCounts = countKinds(positions, kinds);
  if (keep) positions = narrowed(positions, (position) => items[position] !== undefined && keep(items[position].entry));

  const scores = new Uint16Array(positions.length);
  for (const each of [first, ...others]) addGrades(scores, positions, each);
  if (inARow) addBonus(scores, positions, texts, inARow);
  return { positions, ranks: toRanks(scores, positions, kinds), kinds: kindCounts };
}

function graded(grades: Uint8Array): Uint32Array {
  const positions = new Uint32Array(grades.length);
  let count = 0;
  for (let position = 0; position < grades.length; position++) {
    if (grades[position] !== GRADE.none) positions[count++] = position;
  }
  return positions.subarray(0, count);
}

/** In place, which is several times as fast as `filter`. */
function narrowed(positions: Uint32Array, passes: ItemTest): Uint32Array {
  let count = 0;
  for (let at = 0; at < positions.length; at++) {
    const position = positions[at] ?? 0;
    if (passes(position)) positions[count++] = position;
  }
  return positions.subarray(0, count);
}

function countKinds(positions: Uint32Array, kinds: Uint8Array): KindCounts {
  const counts = new Uint32Array(KINDS.length);
  for (let at = 0; at < positions.length; at++) {
    const kind = kinds[positions[at] ?? 0] ?? 0;
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return Object.fromEntries(KINDS.flatMap((kind, at) => (counts[at] ? [[kind, counts[at]]] : [])));
}

function addGrades(scores: Uint16Array, positions: Uint32Array, grades: Uint8Array): void {
  for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] ?? 0) + (grades[positions[at] ?? 0] ?? 0);
}

function addBonus(scores: Uint16Array, positions: Uint32Array, texts: readonly string[], inARow: Pattern): void {
  for (let at = 0; at < scores.length; at++) {
    if (gradeText(texts[positions[at] ?? 0] ?? '', inARow) >= GRADE.start)
      scores[at] = (scores[at] ?? 0) + IN_A_ROW_BONUS;
  }
}

/** In place. */
function toRanks(scores: Uint16Array, positions: Uint32Array, kinds: Uint8Array): Uint16Array {
  for (let at = 0; at < scores.length; at++) {
    scores[at] = toRank(scores[at] ?? 0, RISKY[kinds[positions[at] ?? 0] ?? 0] === true);
  }
  return scores;
}

function toRank(score: number, risky: boolean): number {
  return score * 2 + (risky ? 1 : 0);
}
