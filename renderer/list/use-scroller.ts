/** The scrolling of a list whose rows differ in height and are measured only once rendered. */

import { defaultRangeExtractor, useVirtualizer, type Range, type VirtualItem } from '@tanstack/react-virtual';
import { useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { useSettled } from '../controls/use-settled.ts';
import type { ScrollPosition } from './position.ts';
import { headingAbove, type Heading } from './rows.ts';

interface ScrollerOptions {
  box: RefObject<HTMLElement | null>;
  /** With each new one, the rows are measured again and the view goes to `start`. */
  visit: string;
  count: number;
  headings: readonly Heading[];
  rowHeight: number;
  /** The height of what is above the first row. */
  leadHeight: number;
  /** Rendered even when out of view, so that it can keep the focus. */
  selected?: number;
  /** Undefined for the very top. */
  start: () => ScrollPosition | undefined;
}

export interface Scroller {
  items: VirtualItem[];
  height: number;
  firstInView: number;
  /** The first row that can be selected without scrolling back. */
  firstClearRow(): number;
  isNearView(index: number): boolean;
  topOf(index: number): number;
  /** A ref for each row, which has a `data-index` and may ask for a `data-gap` below itself. */
  measure: (row: HTMLElement | null) => void;
  /** Scrolls to a position, and stays there while rows arrive and are measured, until something else scrolls. */
  hold(position: ScrollPosition): void;
  /** Undefined at the very top. */
  position(): ScrollPosition | undefined;
}

/** Leaves room for the heading that sticks to the top, and shows a little of what comes before. */
export const ROOM_ABOVE_ENTRY = 96;

const FIRST_ROWS = 15;
const ROWS_OUT_OF_VIEW = 7;

function heightOf(row: HTMLElement, observed?: ResizeObserverEntry): number {
  return Math.round(observed?.borderBoxSize[0]?.blockSize ?? row.offsetHeight) + Number(row.dataset.gap ?? 0);
}

export function useScroller(options: ScrollerOptions): Scroller {
  const { box, visit, count, headings, rowHeight, leadHeight, selected, start } = options;
  const held = useRef<(ScrollPosition & { scrollTop?: number }) | undefined>(undefined);
  const [measured, setMeasured] = useState<string>();

  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    measureElement: (row: HTMLElement, entry) => heightOf(row, entry),
    scrollMargin: leadHeight,
    // Rows out of view would add a tenth to the wait for a key's hits, and more to that for a timeline.
    overscan: useSettled(visit) ? ROWS_OUT_OF_VIEW : 0,
    useFlushSync: false,
    rangeExtractor(range: Range): number[] {
      // Until a visit's own rows are measured, the range is that of the visit before.
      if (measured !== visit) return [...Array(Math.min(count, FIRST_ROWS)).keys()];
      const pinned = [headingAbove(headings, range.startIndex)?.index, selected].filter((index) => index !== undefined);
      return [...new Set([...defaultRangeExtractor(range), ...pinned])].sort((a, b) => a - b);
    },
  });
  const items = virtualizer.getVirtualItems();
  const topOf = (index: number): number => virtualizer.measurementsCache[index]?.start ?? leadHeight;

  function applyHold(): void {
    const [element, hold] = [box.current, held.current];
    if (!element || !hold) return;
    const scrolledAway = hold.scrollTop !== undefined && Math.abs(element.scrollTop - hold.scrollTop) > 1;
    // The browser itself scrolls back when the list turns out shorter than was guessed.
    const cutShort = element.scrollTop + element.clientHeight >= element.scrollHeight - 1;
    if (scrolledAway && !(cutShort && element.scrollTop < (hold.scrollTop ?? 0))) {
      held.current = undefined;
    } else {
      element.scrollTop = topOf(hold.index) + hold.offset;
      hold.scrollTop = element.scrollTop;
    }
    // While a position is held, the virtualizer's own corrections would look like the user's scrolling.
    virtualizer.shouldAdjustScrollPositionOnItemSizeChange = held.current && (() => false);
  }

  const begin = useEffectEvent(() => {
    const position = start();
    held.current = position && { ...position };
    const rows = [...virtualizer.elementsCache.values()].map((row) => ({ row, height: heightOf(row) }));
    // The virtualizer would hear of this scrolling only after a paint with the wrong rows.
    if (box.current?.scrollTop) box.current.scrollTop = virtualizer.scrollOffset = 0;
    setMeasured(visit);
    virtualizer.measure();
    for (const { row, height } of rows)
      if (row.isConnected) virtualizer.resizeItem(virtualizer.indexFromElement(row), height);
  });
  useLayoutEffect(() => begin(), [visit]);
  useLayoutEffect(applyHold);

  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  return {
    items,
    height: virtualizer.getTotalSize(),
    firstInView: startIndex,
    firstClearRow() {
      const scrollTop = box.current?.scrollTop ?? 0;
      const row = virtualizer.getVirtualItemForOffset(scrollTop + ROOM_ABOVE_ENTRY);
      return scrollTop === 0 || !row
        ? 0
        : Math.min(count - 1, row.index + Number(row.start < scrollTop + ROOM_ABOVE_ENTRY));
    },
    isNearView: (index) => startIndex - ROWS_OUT_OF_VIEW <= index && index <= endIndex + ROWS_OUT_OF_VIEW,
    topOf,
    measure: virtualizer.measureElement,
    hold(position) {
      held.current = { ...position };
      applyHold();
    },
    position() {
      const scrollTop = box.current?.scrollTop ?? 0;
      const index = virtualizer.getVirtualItemForOffset(scrollTop)?.index ?? 0;
      return scrollTop > 0 ? { index, offset: scrollTop - topOf(index) } : undefined;
    },
  };
}
