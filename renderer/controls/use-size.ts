import { useLayoutEffect, useState, type RefObject } from 'react';

/** An element's width or height in pixels. It is right from the first paint of each new `content`. */
export function useSize(
  element: RefObject<HTMLElement | null>,
  side: 'offsetWidth' | 'offsetHeight',
  content?: string,
): number {
  const [size, setSize] = useState(0);
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = (): void => setSize(measured[side]);
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    return () => observer.disconnect();
  }, [element, side, content]);
  return size;
}
