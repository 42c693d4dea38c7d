/** Calls that take long enough to be shown, with their progress and a way to cancel them. */

import { create } from 'zustand';
import type { CallName, Input, Output, Progress } from '../../engine/api.ts';
import { call } from './call.ts';

interface Activity {
  progress: Progress;
  controller: AbortController;
}

const SHOW_AFTER_MS = 300;

const DESCRIPTIONS: Partial<Record<CallName, string>> = {
  add: 'Adding the source',
  addSamples: 'Adding the samples',
  discover: 'Looking for installed packages',
  refresh: 'Refreshing',
  fillGap: 'Fetching the missing notes',
  impact: 'Checking the project',
  proposeFixes: 'Working out the fixes',
  applyFixes: 'Writing to the project',
  export: 'Writing the report',
  importReview: 'Importing the review',
  mark: 'Saving the mark',
};

export const useActivities = create<readonly Activity[]>(() => []);

export async function trackedCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const controller = new AbortController();
  let progress: Progress = { message: DESCRIPTIONS[name] ?? 'Loading' };
  const isOurs = (activity: Activity): boolean => activity.controller === controller;
  const change = (to: (all: readonly Activity[]) => Activity[]): void => {
    if (useActivities.getState().some(isOurs)) useActivities.setState(to, true);
  };
  const timer = setTimeout(
    () => useActivities.setState((all) => [...all, { progress, controller }], true),
    SHOW_AFTER_MS,
  );
  try {
    return await call(name, input, {
      signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
      onProgress(latest) {
        progress = latest;
        change((all) => all.map((each) => (isOurs(each) ? { progress, controller } : each)));
      },
    });
  } finally {
    clearTimeout(timer);
    change((all) => all.filter((each) => !isOurs(each)));
  }
}
