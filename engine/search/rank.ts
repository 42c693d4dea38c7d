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

export function rankItems(index: SourceIndex, { grades, inARow, passes, keep, kindCounts }: Ranking): Uint16Array {
  const { items, texts, kinds } = index;
  const ranks = sumGrades(grades, items.length);
  for (let position = 0; position < ranks.length; position++) {
    const score = ranks[position] ?? 0;
    const item = score === 0 ? undefined : items[position];
    if (!item) continue;
    ranks[position] = 0;
    if (passes && !passes(item, position)) continue;
    const kind = kinds[position] ?? 0;
    kindCounts[kind] = (kindCounts[kind] ?? 0) + 1;
    if (keep && !keep(item.entry)) continue;
    const bonus = inARow && gradeText(texts[position] ?? '', inARow) >= GRADE.start ? IN_A_ROW_BONUS : 0;
    ranks[position] = toRank(score + bonus, RISKY[kind] === true);
  }
  return ranks;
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
