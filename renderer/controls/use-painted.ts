import { startTransition, useEffect, useState } from 'react';

/** In the frame after the next, so that the browser has every core to finish that one. Returns what calls it off. */
export function afterPaint(work: () => void): () => void {
  let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(work)));
  return () => cancelAnimationFrame(frame);
}

/** The value as of the last paint. What is drawn from it keeps out of the way of what is drawn from the value itself. */
export function usePainted<Value>(value: Value): Value | undefined {
  const [painted, setPainted] = useState<Value>();
  useEffect(() => afterPaint(() => startTransition(() => setPainted(value))), [value]);
  return painted;
}
