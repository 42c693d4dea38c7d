import { useMemo, useState } from 'react';
import { readPosition } from './position.ts';
import type { ListRow, Rows } from './rows.ts';

/** `near` scrolls as little as it can, and `top` puts the row first. A click needs neither. */
type Reveal = 'near' | 'top' | 'none';

interface Move {
  visit: string;
  index: number;
  /** Keeps the selection on its row when rows above it come or go. */
  key?: string;
  reveal: Reveal;
}

export interface Selection<Row> {
  index?: number;
  row?: Row;
  /** A new object after each move. */
  lastMove?: Move;
  select(index: number, reveal?: Reveal, key?: string): Move;
  /** Selects the next row in a direction that is not a heading, if there is one. */
  step(from: number, direction: 1 | -1): Move | undefined;
}

/** Each visit starts afresh, at `initial`. */
export function useSelection<Row extends ListRow>(rows: Rows<Row>, visit: string, initial?: number): Selection<Row> {
  const firstMove = useMemo((): Move | undefined => {
    const index = readPosition(visit)?.selected ?? initial;
    return index === undefined ? undefined : { visit, index, reveal: 'none' };
  }, [visit, initial]);
  const [move, setLastMove] = useState<Move>();
  if (move && move.visit !== visit) setLastMove(undefined);
  const lastMove = move?.visit === visit ? move : firstMove;
  const found = lastMove?.key === undefined ? undefined : rows.indexOf(lastMove.key);
  const index = lastMove && rows.count > 0 ? (found ?? Math.min(lastMove.index, rows.count - 1)) : undefined;

  function select(to: number, reveal: Reveal = 'near', key = rows.at(to)?.key): Move {
    const next = { visit, index: to, key, reveal };
    setLastMove(next);
    return next;
  }

  function step(from: number, direction: 1 | -1): Move | undefined {
    let next = from + direction;
    while (rows.at(next)?.type === 'heading') next += direction;
    return next >= 0 && next < rows.count ? select(next) : undefined;
  }

  return { index, row: index === undefined ? undefined : rows.at(index), lastMove, select, step };
}
