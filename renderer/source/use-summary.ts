import { useQuery } from '@tanstack/react-query';
import type { SourceSummary } from '../../engine/api.ts';
import { engineQuery, useLibrary } from '../client/queries.ts';

/** The library's own summary arrives sooner. A project's vendored notes can be on screen without being listed. */
export function useSummary(source: string | undefined): (SourceSummary & { listed: boolean }) | undefined {
  const library = useLibrary();
  const listed = library?.sources.find(({ id }) => id === source);
  const enabled = source !== undefined && library !== undefined && !listed;
  const { data } = useQuery({ ...engineQuery('source', { source: source ?? '' }), enabled });
  const summary = listed ?? (enabled ? data : undefined);
  return summary && { ...summary, listed: library?.sources.some(({ id }) => id === summary.id) ?? false };
}
