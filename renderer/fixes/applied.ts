/** The fixes that this page has written, so that they can be undone after their dialog has closed. */

import { create } from 'zustand';
import { trackedCall } from '../client/activity.ts';
import { CALLS_ON_PROJECTS, reload } from '../client/queries.ts';

export interface Applied {
  /** As the request names it. */
  project: string;
  proposal: string;
  ids: string[];
}

/** Oldest first, one for each proposal. */
export const useApplied = create<readonly Applied[]>(() => []);

export async function writeFixes({ project, proposal, ids }: Applied, undo: boolean): Promise<void> {
  await trackedCall('applyFixes', { proposal, ids, undo });
  useApplied.setState((all) => {
    const others = all.find((each) => each.proposal === proposal)?.ids.filter((id) => !ids.includes(id)) ?? [];
    const now = { project, proposal, ids: undo ? others : [...others, ...ids] };
    return [...all.filter((each) => each.proposal !== proposal), ...(now.ids.length > 0 ? [now] : [])];
  }, true);
  void reload(CALLS_ON_PROJECTS);
}
