import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';

interface FixedRowsProps extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  rowHeight: number;
  /** The index of a row to keep in view. */
  current?: number;
  align?: 'auto' | 'center';
  children: (index: number) => ReactNode;
}

/** A scrolling box of rows of one height, of which only those in view are rendered. */
export function FixedRows({ count, rowHeight, current, align, children, ...rest }: FixedRowsProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  useLayoutEffect(() => {
    if (current !== undefined && current >= 0) virtualizer.scrollToIndex(current, { align });
  }, [virtualizer, current, align]);
  const items = virtualizer.getVirtualItems();
  return (
    <div ref={box} {...rest}>
      <div style={{ height: count * rowHeight, paddingTop: items[0]?.start }}>
        {items.map(({ index }) => children(index))}
      </div>
    </div>
  );
}
