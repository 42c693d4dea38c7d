import { useEffect, useState } from 'react';

const SETTLE_MS = 50;

/** False while `content` is new. Work that its first paint does not show can wait for true. */
export function useSettled(content: string): boolean {
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(content), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [content]);
  return settled === content;
}
