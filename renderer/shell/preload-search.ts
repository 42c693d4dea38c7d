/** Indexes the library while the user reads the first screen. Without it, the first search of 87,000 entries takes 1.7 s. */

import { useEffect } from 'react';
import { useLibrary } from '../client/queries.ts';
import { prepareSearch } from '../search/prepare-search.ts';

const AFTER_MS = 1000;
/** About 300 MB and three seconds. A larger library is read when it is needed. */
const MAX_ENTRIES = 120_000;

export function usePreloadSearch(): void {
  const entries = useLibrary()?.sources.reduce((sum, { entryCount }) => sum + entryCount, 0) ?? 0;
  const fits = entries > 0 && entries <= MAX_ENTRIES;
  useEffect(() => {
    const timer = setTimeout(() => {
      if (fits) prepareSearch();
    }, AFTER_MS);
    return () => clearTimeout(timer);
  }, [fits]);
}
