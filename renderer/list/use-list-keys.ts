/** The keys that move a list's selection, and the scrolling and focus that follow it. */

import { useEffect, useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import { useCommands } from '../commands/handlers.ts';
import { isTextField } from '../commands/keys.ts';
import type { ScrollPosition } from './position.ts';
import { headingAbove, type ListRow, type Rows } from './rows.ts';
import { ROOM_ABOVE_ENTRY, type Scroller } from './use-scroller.ts';
import type { Selection } from './use-selection.ts';

type Box = RefObject<HTMLElement | null>;

export function useListKeys(
  box: Box,
  { count, headings }: Rows<ListRow>,
  selection: Selection<ListRow>,
  scroller: Scroller,
): void {
  /** Keys go on from the selection or, where the user has scrolled it out of sight, from the top of the view. */
  function here(): number | undefined {
    const [row, view] = [selectedIn(box)?.getBoundingClientRect(), box.current?.getBoundingClientRect()];
    const covered = selection.row?.type === 'heading' ? 0 : Math.min(ROOM_ABOVE_ENTRY, box.current?.scrollTop ?? 0);
    return row && view && row.bottom > view.top + covered && row.top < view.bottom ? selection.index : undefined;
  }

  function stepHeading(direction: 1 | -1): void {
    const from = here() ?? scroller.firstInView;
    const next = direction === 1 ? headings.find(({ index }) => index > from) : headingAbove(headings, from - 1);
    if (next) selection.select(next.index, 'top', next.key);
  }

  /** The browser would scroll whatever has the focus, and so slowly that the next key finds the old page. */
  function turnPage(direction: 1 | -1): void {
    box.current?.scrollBy({
      top: direction * Math.max(box.current.clientHeight - 2 * ROOM_ABOVE_ENTRY, ROOM_ABOVE_ENTRY),
      behavior: 'instant',
    });
  }

  useCommands({
    next: () => selection.step(here() ?? scroller.firstClearRow() - 1, 1),
    previous: () => selection.step(here() ?? scroller.firstClearRow() + 1, -1),
    'page-down': () => turnPage(1),
    'page-up': () => turnPage(-1),
    first: () => selection.step(-1, 1),
    last: () => selection.step(count, -1),
    'next-heading': () => stepHeading(1),
    'previous-heading': () => stepHeading(-1),
  });
}

/** `atTop` is the position that puts a row first. */
export function useFollowedSelection(
  box: Box,
  visit: string,
  { index, row, lastMove }: Selection<ListRow>,
  scroller: Scroller,
  atTop: (index: number) => ScrollPosition,
): void {
  /** Rows that arrive, go or are measured push the selection about. It is kept in view until the user does anything else. */
  const following = useRef(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const input of ['wheel', 'pointerdown', 'keydown']) {
      addEventListener(input, () => (following.current = false), {
        capture: true,
        passive: true,
        signal: listening.signal,
      });
    }
    return () => listening.abort();
  }, []);

  const onMove = useEffectEvent(() => {
    following.current = false;
    if (index === undefined || !lastMove || lastMove.reveal === 'none') return;
    following.current = lastMove.reveal === 'near' && scroller.isNearView(index);
    if (!following.current) scroller.hold(atTop(index));
    if (!isTextField(document.activeElement)) selectedIn(box)?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => onMove(), [lastMove]);

  const top = index === undefined ? undefined : scroller.topOf(index);
  const isLoaded = row !== undefined;
  useLayoutEffect(() => {
    if (following.current) selectedIn(box)?.scrollIntoView({ block: 'nearest' });
  }, [box, lastMove, top, isLoaded]);

  // A link that led here is now a part of another entry.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (focused === document.body || box.current?.contains(focused))
      box.current?.focus({ preventScroll: true, focusVisible: false });
  }, [box, visit]);

  // Rows are elements by index, so the focus has to follow a selected row that has moved up or down.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const selected = focused?.matches('.row-list [role="listitem"]') && selectedIn(box);
    if (selected) selected.focus({ preventScroll: true });
    else if (focused === document.body || selected === null)
      box.current?.focus({ preventScroll: true, focusVisible: false });
  }, [box, index]);
}

function selectedIn(box: Box): HTMLElement | null | undefined {
  return box.current?.querySelector('[aria-current="true"]');
}
