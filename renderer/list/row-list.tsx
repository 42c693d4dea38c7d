import './row-list.css';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { useSize } from '../controls/use-size.ts';
import { readPosition, savePosition, type ScrollPosition } from './position.ts';
import { type ListRow, type Rows } from './rows.ts';
import { useFollowedSelection, useListKeys } from './use-list-keys.ts';
import { ROOM_ABOVE_ENTRY, useScroller } from './use-scroller.ts';
import type { Selection } from './use-selection.ts';

interface RowListProps<Row extends ListRow> {
  label: string;
  /** The visit under which the position is remembered. Each starts afresh, in the elements of the one before. */
  visit: string;
  rows: Rows<Row>;
  selection: Selection<Row>;
  /** An estimate, for rows that are not measured yet. */
  rowHeight: number;
  /** A row to open at. */
  anchor?: number;
  /** Scrolls with the rows, above them. */
  lead?: ReactNode;
  /** Called with the indexes of the rows that are rendered, whenever they change. */
  onRender?: (indexes: number[]) => void;
  renderRow: (row: Row, index: number, selected: boolean) => ReactNode;
  /** Rendered after the list, given the first row in view. */
  beside?: (firstInView: number) => ReactNode;
}

const GAP_BEFORE_HEADING = 8;

/** A virtual list with sticky headings, a selection that keys move, and a position that Back returns to. */
export function RowList<Row extends ListRow>(props: RowListProps<Row>): ReactNode {
  const { label, visit, rows, selection, rowHeight, anchor, lead, onRender, renderRow, beside } = props;
  const { count, headings } = rows;
  const box = useRef<HTMLDivElement>(null);
  const leadBox = useRef<HTMLDivElement>(null);
  const leadHeight = useSize(leadBox, 'offsetHeight', visit);
  const headingAt = (index: number): number => headings.findIndex((heading) => heading.index === index);
  const atTop = (index: number): ScrollPosition => ({ index, offset: headingAt(index) < 0 ? -ROOM_ABOVE_ENTRY : 0 });
  const start = (): ScrollPosition | undefined => {
    const saved = readPosition(visit);
    return saved || anchor === undefined ? saved?.scroll : atTop(anchor);
  };
  const scroller = useScroller({
    box,
    visit,
    count,
    headings,
    rowHeight,
    leadHeight,
    selected: selection.index,
    start,
  });

  const rendered = scroller.items.map(({ index }) => index).join();
  useEffect(() => onRender?.(rendered ? rendered.split(',').map(Number) : []), [onRender, rendered]);

  const remember = (): void => savePosition(visit, { scroll: scroller.position(), selected: selection.index });
  const rememberMove = useEffectEvent(() => selection.lastMove && remember());
  useEffect(() => rememberMove(), [selection.lastMove]);

  useFollowedSelection(box, visit, selection, scroller, atTop);
  useListKeys(box, rows, selection, scroller);

  function renderSlot(index: number): ReactNode {
    const position = headingAt(index);
    const row = rows.at(index) ?? (headings[position] as Row | undefined);
    const selected = index === selection.index;
    // The first heading's top border lies over the border of the bar above.
    const top = scroller.topOf(index) - leadHeight - 1;
    // A top-level heading sticks within a slot that reaches down to the next one.
    const next = headings[position + 1];
    const bottom = next ? scroller.topOf(next.index) - leadHeight : scroller.height;
    return (
      <div
        key={index}
        className={position < 0 ? 'slot' : 'slot sticky'}
        style={{ top, height: position < 0 ? undefined : bottom - top }}
      >
        <div
          ref={scroller.measure}
          role="listitem"
          data-index={index}
          data-gap={row?.type === 'entry' && headingAt(index + 1) >= 0 ? GAP_BEFORE_HEADING : undefined}
          aria-posinset={index + 1}
          aria-setsize={count}
          aria-current={selected}
          tabIndex={-1}
          onFocus={() => selected || selection.select(index, 'none')}
        >
          {row ? renderRow(row, index, selected) : <div className="pending-row" style={{ height: rowHeight }} />}
        </div>
      </div>
    );
  }

  return (
    <div className="list-area">
      <div
        ref={box}
        className="row-list"
        role="region"
        aria-label={label}
        data-visit={visit}
        tabIndex={0}
        onScroll={remember}
      >
        <div ref={leadBox}>{lead}</div>
        {count > 0 && (
          <div role="list" style={{ height: scroller.height }}>
            {scroller.items.map(({ index }) => renderSlot(index))}
          </div>
        )}
      </div>
      {beside?.(scroller.firstInView)}
    </div>
  );
}
