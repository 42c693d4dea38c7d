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
  positions: number[];
  /** Of each. Higher is better. */
  ranks: number[];
  /** Of the hits before the list's filter. */
  kinds: KindCounts;
}

const IN_A_ROW_BONUS = GRADE.whole;
const RISKY = KINDS.map(isRisky);

export function highestRank(termCount: number): number {
  return toRank(termCount * GRADE.subject + IN_A_ROW_BONUS, true);
}

export function rankItems({ items, texts, kinds }: SearchIndex, { grades, inARow, passes, keep }: Ranking): Hits {
  const hits: Hits = { positions: [], ranks: [], kinds: {} };
  const counts = KINDS.map(() => 0);
  for (let position = 0; position < items.length; position++) {
    let score = scoreOf(grades, position);
    if (score === GRADE.none || passes?.(position) === false) continue;
    const kind = kinds[position] ?? 0;
    counts[kind] = (counts[kind] ?? 0) + 1;
    const item = keep && items[position];
    if (item && !keep(item.entry)) continue;
    if (inARow && gradeText(texts[position] ?? '', inARow) >= GRADE.start) score += IN_A_ROW_BONUS;
    hits.positions.push(position);
    hits.ranks.push(toRank(score, RISKY[kind] === true));
  }
  for (const [at, kind] of KINDS.entries()) if (counts[at]) hits.kinds[kind] = counts[at];
  return hits;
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
