/** Work that is done while the user reads the first screen, so that nothing waits for it later. */

import { useEffect } from 'react';
import { useLibrary } from '../client/queries.ts';
import { prepareRichText } from '../rich-text/rich-text.tsx';
import { prepareSearch } from '../search/prepare-search.ts';

const AFTER_MS = 1000;
/** About 300 MB and three seconds. A larger library is read when it is needed. */
const MOST_ENTRIES = 120_000;

export function useHeadStart(): void {
  const entries = useLibrary()?.sources.reduce((sum, { entryCount }) => sum + entryCount, 0) ?? 0;
  const fits = entries > 0 && entries <= MOST_ENTRIES;
  useEffect(() => {
    const timer = setTimeout(() => {
      prepareRichText();
      if (fits) prepareSearch();
    }, AFTER_MS);
    return () => clearTimeout(timer);
  }, [fits]);
}
