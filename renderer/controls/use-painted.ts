import { startTransition, useEffect, useState } from 'react';

const STEADY_AFTER_MS = 300;

/** In the frame after the next, so that the browser has every core to finish that one. Returns what calls it off. */
export function afterPaint(work: () => void): () => void {
  let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(work)));
  return () => cancelAnimationFrame(frame);
}

/** Whether the value has stayed the same for a while. Typing and held keys change it sooner. */
export function useIsSteady(value: unknown): boolean {
  const [steady, setSteady] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSteady(value)), STEADY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return steady === value;
}

/** The value as of the last paint. What is drawn from it keeps out of the way of what is drawn from the value itself. */
export function usePainted<Value>(value: Value): Value | undefined {
  const [painted, setPainted] = useState<Value>();
  useEffect(() => afterPaint(() => startTransition(() => setPainted(value))), [value]);
  return painted;
}
