import { setTimeout } from 'node:timers/promises';
import type { LoadContext } from '../snapshot.ts';
import { withRepository, type Repository } from './repository.ts';

const IDLE_MS = 30;

/** A repository that needs no closing. Reads queue for one git process, which ends when none has come for a moment. */
export function sharedRepository(gitFolder: string, context: LoadContext): Repository {
  const queue: ((repository: Repository) => Promise<void>)[] = [];
  let isOpen = false;
  let wake = (): void => undefined;

  async function serve(repository: Repository): Promise<void> {
    for (let read = queue.shift(); read; read = queue.shift()) {
      await read(repository);
      if (queue.length === 0)
        await Promise.race([setTimeout(IDLE_MS), new Promise<void>((resolve) => (wake = resolve))]);
    }
    isOpen = false;
  }

  function enqueue<Result>(read: (repository: Repository) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      queue.push((repository) => read(repository).then(resolve, reject));
      if (isOpen) return wake();
      isOpen = true;
      withRepository(gitFolder, context, serve).catch(reject);
    });
  }

  return {
    refs: () => enqueue((repository) => repository.refs()),
    object: (revision, name) => enqueue((repository) => repository.object(revision, name)),
  };
}
