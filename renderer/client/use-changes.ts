/** Keeps what is on screen in step with the library, the marks and the open project, whoever changes them. */

import { useEffect, useRef, useSyncExternalStore } from 'react';
import type { EngineEvent } from '../../engine/api.ts';
import { call } from './call.ts';
import { CALLS_ON_PROJECTS, CALLS_ON_SOURCES, CALLS_WITH_MARKS, reload, useLibrary } from './queries.ts';

const RECONNECT_MS = 2000;

export function useChanges(project: string | undefined): void {
  // A browser allows six connections to a host, so pages in the background must not each hold one.
  const visible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const missedChanges = useRef(false);
  useEffect(() => {
    if (!visible) {
      missedChanges.current = true;
      return;
    }
    const controller = new AbortController();
    const onEvent = ({ type }: EngineEvent): void => {
      if (type === 'library') void reload(['library']);
      if (type === 'marks') void reload(CALLS_WITH_MARKS);
      if (type === 'project') void reload(CALLS_ON_PROJECTS);
      if (type === 'ready' && missedChanges.current)
        void reload(['library', ...CALLS_ON_SOURCES, ...CALLS_ON_PROJECTS]);
      if (type === 'ready') missedChanges.current = false;
    };
    const watch = (): void => {
      call('watch', { project }, { signal: controller.signal, onEvent }).catch(() => {
        if (controller.signal.aborted) return;
        missedChanges.current = true;
        setTimeout(watch, RECONNECT_MS);
      });
    };
    watch();
    return () => controller.abort();
  }, [project, visible]);

  // Nothing watched the project while another view was open.
  useEffect(() => (project === undefined ? undefined : () => void reload(['impact', 'projectFile'])), [project]);

  const revisions = useLibrary()
    ?.sources.map(({ id, revision }) => id + revision)
    .join();
  const renderedRevisions = useRef(revisions);
  useEffect(() => {
    if (renderedRevisions.current !== undefined && renderedRevisions.current !== revisions)
      void reload(CALLS_ON_SOURCES);
    renderedRevisions.current = revisions;
  }, [revisions]);
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}
