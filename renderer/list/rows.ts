import type { HeadingRow } from '../../engine/api.ts';

export interface ListRow {
  type: string;
  key: string;
}

export type Heading = HeadingRow & { index: number };

/** A long list, of which only a part may be loaded. */
export interface Rows<Row extends ListRow> {
  count: number;
  /** The top-level headings, in order. */
  headings: readonly Heading[];
  at(index: number): Row | undefined;
  /** Looks only among the loaded rows. */
  indexOf(key: string): number | undefined;
}

/** The top-level heading that a row stands under, or is. */
export function headingAbove(headings: readonly Heading[], index: number): Heading | undefined {
  return headings.findLast((heading) => heading.index <= index);
}
