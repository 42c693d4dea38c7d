/** The implementation of `Api`. Each call loads only the code that it needs. */

import * as v from 'valibot';
import { RelnotesError } from '../parsers/errors.ts';
import type { CallName, Output } from './api.ts';
import { maybeText, type Calls, type CallTask } from './calls/call.ts';
import { EXPORT_CALLS } from './calls/exports.ts';
import { FIX_CALLS } from './calls/fixes.ts';
import { IMPACT_CALLS } from './calls/impact.ts';
import { LIBRARY_CALLS } from './calls/library.ts';
import { LIST_CALLS } from './calls/lists.ts';
import { PREFERENCE_CALLS } from './calls/preferences.ts';
import { REVIEW_CALLS } from './calls/reviews.ts';
import { WAIVER_CALLS } from './calls/waivers.ts';
import { openLibrary } from './library/library.ts';
import { damagedFiles } from './library/stored-file.ts';
import type { Settings } from './settings.ts';
import { createLister } from './views/lister.ts';

export interface Engine {
  has(name: string): name is CallName;
  /** Checks the input first. Throws a `RelnotesError` for whatever the user can act on. */
  call<Name extends CallName>(name: Name, input: unknown, task?: CallTask): Promise<Output<Name>>;
  /** The stored files that were damaged and have been set aside, at any time so far. */
  damagedFiles(): string[];
}

const CALLS: Calls<CallName> = {
  ...LIBRARY_CALLS,
  ...LIST_CALLS,
  ...IMPACT_CALLS,
  ...FIX_CALLS,
  ...REVIEW_CALLS,
  ...WAIVER_CALLS,
  ...EXPORT_CALLS,
  ...PREFERENCE_CALLS,
  watch: {
    input: v.object({ project: maybeText }),
    run: async ({ project }, { library }, { emit = () => {}, signal }) =>
      (await import('./calls/watch.ts')).watch(project, library, emit, signal),
  },
};

export function createEngine(settings: Settings): Engine {
  const library = openLibrary(settings);
  const services = { settings, library, lister: createLister(library) };
  return {
    has: (name): name is CallName => Object.hasOwn(CALLS, name),
    damagedFiles: () => damagedFiles(settings.home),
    async call<Name extends CallName>(name: Name, input: unknown, task: CallTask = {}): Promise<Output<Name>> {
      const call: Calls<Name>[Name] = CALLS[name];
      const checked = v.safeParse(call.input, input);
      if (checked.success) return await call.run(checked.output, services, task);
      const [issue] = checked.issues;
      throw new RelnotesError(
        'usage',
        `Bad input to ${name} at ${v.getDotPath(issue) ?? 'the top'}. ${issue.message}.`,
      );
    },
  };
}
