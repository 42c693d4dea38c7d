import type { LoadContext } from '../snapshot.ts';
import { openRepository, type Repository } from './repository.ts';

const IDLE_MS = 30;

/** A repository that needs no closing: its git process ends when no read has come for a moment. */
export function sharedRepository(gitFolder: string, context: LoadContext): Repository {
  const { refs, object, close } = openRepository(gitFolder, context);
  let idle: NodeJS.Timeout | undefined;

  function closeWhenIdle(): void {
    clearTimeout(idle);
    idle = setTimeout(close, IDLE_MS);
  }

  return {
    refs,
    object(revision, name) {
      clearTimeout(idle);
      return object(revision, name).finally(closeWhenIdle);
    },
  };
}
