/** Turns the grades of one source's items into ranked hits. */

import { isRisky, KINDS, type KindCounts } from '../../parsers/kinds.ts';
import type { ItemTest } from './filters.ts';
import type { IndexedSource } from './indexed-source.ts';
import { gradeText, type Pattern } from './match.ts';
import { textAt } from './source-index.ts';
import { GRADE } from './words.ts';

interface Ranking {
  /** For each term. */
  grades: readonly Uint8Array[];
  /** The terms next to each other, as they were typed. */
  inARow: Pattern | undefined;
  /** The query's own filters. */
  passes: ItemTest | undefined;
  /** The list's filter. */
  keeps: ItemTest | undefined;
}

export interface Hits {
  source: IndexedSource;
  /** In the order of the index. */
  positions: number[];
  /** Of each. Higher is better. */
  ranks: number[];
  /** Of the hits, by rank. */
  counts: Uint32Array;
  /** Of the hits before the list's filter, by the position of their kind in `KINDS`. */
  kindCounts: number[];
}

const IN_A_ROW_BONUS = GRADE.whole;
const RISKY = KINDS.map(isRisky);

export function rankItems(source: IndexedSource, { grades, inARow, passes, keeps }: Ranking): Hits {
  const { index } = source;
  const counts = new Uint32Array(toRank(grades.length * GRADE.subject + IN_A_ROW_BONUS, true) + 1);
  const hits: Hits = { source, positions: [], ranks: [], counts, kindCounts: KINDS.map(() => 0) };
  for (let position = 0; position < index.size; position++) {
    let score = scoreOf(grades, position);
    if (score === GRADE.none || passes?.(position) === false) continue;
    const kind = index.kinds[position] ?? 0;
    hits.kindCounts[kind] = (hits.kindCounts[kind] ?? 0) + 1;
    if (keeps?.(position) === false) continue;
    if (inARow && gradeText(textAt(index, position), inARow) >= GRADE.start) score += IN_A_ROW_BONUS;
    const rank = toRank(score, RISKY[kind] === true);
    hits.positions.push(position);
    hits.ranks.push(rank);
    counts[rank] = (counts[rank] ?? 0) + 1;
  }
  return hits;
}

/** Of the hits before the list's filter. */
export function kindsOf(bySource: readonly Hits[]): KindCounts {
  const kinds: KindCounts = {};
  for (const [at, kind] of KINDS.entries()) {
    const count = bySource.reduce((sum, { kindCounts }) => sum + (kindCounts[at] ?? 0), 0);
    if (count > 0) kinds[kind] = count;
  }
  return kinds;
}

/** None unless the item has every term. With no terms, every item is a hit. */
function scoreOf(grades: readonly Uint8Array[], position: number): number {
  let score: number = grades.length === 0 ? GRADE.inside : GRADE.none;
  for (const each of grades) {
    const grade = each[position];
    if (!grade) return GRADE.none;
    score += grade;
  }
  return score;
}

function toRank(score: number, risky: boolean): number {
  return score * 2 + (risky ? 1 : 0);
}
