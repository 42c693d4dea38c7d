import './row-list.css';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useCommands } from '../commands/handlers.ts';
import { isTextField } from '../commands/keys.ts';
import { useSize } from '../controls/use-size.ts';
import { readPosition, savePosition, type ScrollPosition } from './position.ts';
import { headingAbove, type ListRow, type Rows } from './rows.ts';
import { useScroller } from './use-scroller.ts';
import type { Selection } from './use-selection.ts';

interface RowListProps<Row extends ListRow> {
  label: string;
  /** The visit under which the position is remembered. A list is made anew for each. */
  visit: string;
  rows: Rows<Row>;
  selection: Selection<Row>;
  /** A guess. */
  rowHeight: number;
  /** A row to open at. */
  anchor?: number;
  /** Scrolls with the rows, above them. */
  lead?: ReactNode;
  /** Called with the indexes of the rows that are drawn, whenever they change. */
  onDraw?: (indexes: number[]) => void;
  draw: (row: Row, index: number, selected: boolean) => ReactNode;
  /** Drawn after the list, given the first row in view. */
  beside?: (firstInView: number) => ReactNode;
}

/** Leaves room for the heading that sticks to the top, and shows a little of what comes before. */
const ROOM_ABOVE_ENTRY = 96;

/** A virtual list with sticky headings, a selection that keys move, and a position that Back returns to. */
export function RowList<Row extends ListRow>(props: RowListProps<Row>): ReactNode {
  const { label, visit, rows, selection, rowHeight, anchor, lead, onDraw, draw, beside } = props;
  const { count, headings } = rows;
  const box = useRef<HTMLDivElement>(null);
  const leadBox = useRef<HTMLDivElement>(null);
  const leadHeight = useSize(leadBox, 'offsetHeight');
  const headingAt = (index: number): number => headings.findIndex((heading) => heading.index === index);
  const atTop = (index: number): ScrollPosition => ({ index, offset: headingAt(index) < 0 ? -ROOM_ABOVE_ENTRY : 0 });
  const [start] = useState(() => {
    const saved = readPosition(visit);
    return saved || anchor === undefined ? saved?.scroll : atTop(anchor);
  });
  const scroller = useScroller({ box, count, headings, rowHeight, leadHeight, selected: selection.index, start });

  const drawn = scroller.items.map(({ index }) => index).join();
  useEffect(() => onDraw?.(drawn ? drawn.split(',').map(Number) : []), [onDraw, drawn]);

  const selectedElement = (): HTMLElement | null | undefined => box.current?.querySelector('[aria-current="true"]');
  const remember = (): void => savePosition(visit, { scroll: scroller.position(), selected: selection.index });

  const followSelection = useEffectEvent(() => {
    const { index, lastMove } = selection;
    if (index === undefined || !lastMove || lastMove.reveal === 'none') return;
    const isNear = scroller.isInView(index) || Math.abs(index - scroller.firstInView) < scroller.items.length + 3;
    if (lastMove.reveal === 'top' || !isNear) scroller.hold(atTop(index));
    else selectedElement()?.scrollIntoView({ block: 'nearest' });
    if (!isTextField(document.activeElement)) selectedElement()?.focus({ preventScroll: true });
  });
  const rememberSelection = useEffectEvent(() => selection.lastMove && remember());
  useLayoutEffect(() => followSelection(), [selection.lastMove]);
  useEffect(() => rememberSelection(), [selection.lastMove]);

  // Rows are elements by index, so the focus has to follow a selected row that has moved up or down.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (focused?.matches('.row-list [role="listitem"]')) selectedElement()?.focus({ preventScroll: true });
    else if (focused === document.body) box.current?.focus({ preventScroll: true, focusVisible: false });
  }, [selection.index]);

  /** Keys go on from the selection or, where that is out of sight, from the top of the view. */
  function here(): number | undefined {
    const [row, view] = [selectedElement()?.getBoundingClientRect(), box.current?.getBoundingClientRect()];
    return row && view && row.bottom >= view.top && row.top <= view.bottom ? selection.index : undefined;
  }

  function stepHeading(direction: 1 | -1): void {
    const from = here() ?? scroller.firstInView;
    const next = direction === 1 ? headings.find(({ index }) => index > from) : headingAbove(headings, from - 1);
    if (next) selection.select(next.index, 'top', next.key);
  }

  useCommands({
    next: () => selection.step(here() ?? scroller.firstInView - 1, 1),
    previous: () => selection.step(here() ?? scroller.firstInView + 1, -1),
    first: () => selection.step(-1, 1),
    last: () => selection.step(count, -1),
    'next-heading': () => stepHeading(1),
    'previous-heading': () => stepHeading(-1),
  });

  function drawSlot(index: number): ReactNode {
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
          data-last={position < 0 && headingAt(index + 1) >= 0}
          aria-posinset={index + 1}
          aria-setsize={count}
          aria-current={selected}
          tabIndex={-1}
          onFocus={() => selected || selection.select(index, 'none')}
        >
          {row ? draw(row, index, selected) : <div className="pending-row" style={{ height: rowHeight }} />}
        </div>
      </div>
    );
  }

  return (
    <div className="list-area">
      <div ref={box} className="row-list" role="region" aria-label={label} tabIndex={0} onScroll={remember}>
        <div ref={leadBox}>{lead}</div>
        {count > 0 && (
          <div role="list" style={{ height: scroller.height }}>
            {scroller.items.map(({ index }) => drawSlot(index))}
          </div>
        )}
      </div>
      {beside?.(scroller.firstInView)}
    </div>
  );
}
