/** The scrolling of a list whose rows differ in height and are measured only once drawn. */

import {
  defaultRangeExtractor,
  measureElement,
  useVirtualizer,
  type Range,
  type VirtualItem,
} from '@tanstack/react-virtual';
import { useDeferredValue, useLayoutEffect, useRef, type RefObject } from 'react';
import type { ScrollPosition } from './position.ts';
import { headingAbove, type Heading } from './rows.ts';

interface ScrollerOptions {
  box: RefObject<HTMLElement | null>;
  count: number;
  headings: readonly Heading[];
  rowHeight: number;
  /** The height of what is above the first row. */
  leadHeight: number;
  /** Drawn even when out of view, so that it can keep the focus. */
  selected?: number;
  start?: ScrollPosition;
}

export interface Scroller {
  items: VirtualItem[];
  height: number;
  firstInView: number;
  isNearView(index: number): boolean;
  topOf(index: number): number;
  /** A ref for each row, which has a `data-index` and may ask for a `data-gap` below itself. */
  measure: (row: HTMLElement | null) => void;
  /** Scrolls to a position, and stays there while rows arrive and are measured, until something else scrolls. */
  hold(position: ScrollPosition): void;
  /** Undefined at the very top. */
  position(): ScrollPosition | undefined;
}

/** Rows are drawn for this height before the box is measured, which saves a pass. */
const FIRST_PASS_HEIGHT = 360;
const ROWS_OUT_OF_VIEW = 7;

export function useScroller(options: ScrollerOptions): Scroller {
  const { box, count, headings, rowHeight, leadHeight, selected, start } = options;
  const held = useRef<(ScrollPosition & { scrollTop?: number }) | undefined>(start && { ...start });

  // Rows out of view are drawn after the first paint. They are measured before they show, so that nothing jumps.
  const overscan = useDeferredValue(ROWS_OUT_OF_VIEW, 1);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    measureElement: (row, ...rest) => measureElement(row, ...rest) + Number(row.getAttribute('data-gap')),
    scrollMargin: leadHeight,
    overscan,
    initialRect: { width: 0, height: FIRST_PASS_HEIGHT },
    useFlushSync: false,
    rangeExtractor(range: Range) {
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
  useLayoutEffect(applyHold);

  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  return {
    items,
    height: virtualizer.getTotalSize(),
    firstInView: startIndex,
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
