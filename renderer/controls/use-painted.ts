import { startTransition, useEffect, useState } from 'react';

const STEADY_AFTER_MS = 300;

/** In the frame after the next, so that the browser has every core to finish that one. Returns what calls it off. */
export function afterPaint(work: () => void): () => void {
  let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(work)));
  return () => cancelAnimationFrame(frame);
}

function afterPause(work: () => void): () => void {
  const timer = setTimeout(work, STEADY_AFTER_MS);
  return () => clearTimeout(timer);
}

/** Whether the value has been painted. What waits for that keeps out of the way of what is drawn from the value itself. */
export function useIsPainted(value: unknown): boolean {
  return useHasLasted(value, afterPaint);
}

/** Whether the value has stayed the same for a while. Typing and held keys change it sooner. */
export function useIsSteady(value: unknown): boolean {
  return useHasLasted(value, afterPause);
}

function useHasLasted(value: unknown, wait: (work: () => void) => () => void): boolean {
  const [lasted, setLasted] = useState<unknown>();
  useEffect(() => wait(() => startTransition(() => setLasted(value))), [value, wait]);
  return lasted === value;
}
