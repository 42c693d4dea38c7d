/** Where the user was in a list, by visit, so that Back and a reload return there. */

export interface ScrollPosition {
  /** The first row in view, and how far the view is scrolled past its top. Pixels alone would not do: rows are measured only once rendered. */
  index: number;
  offset: number;
}

interface Position {
  scroll?: ScrollPosition;
  selected?: number;
}

export function readPosition(visit: string): Position | undefined {
  return (JSON.parse(sessionStorage.getItem(visit) ?? 'null') as Position | null) ?? undefined;
}

export function savePosition(visit: string, position: Position): void {
  sessionStorage.setItem(visit, JSON.stringify(position));
}
