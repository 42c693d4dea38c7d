/** Saving marks. A mark shows at once, and marks are saved one by one in the order that they were made. */

import { create } from 'zustand';
import type { Mark, MarkTarget } from '../../engine/api.ts';
import { messageOf } from '../../parsers/errors.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { showToast } from '../controls/toast.ts';

export interface Markable {
  target: MarkTarget;
  mark?: Mark;
}

/** Marks that the lists on screen do not have yet. */
const useUnsettled = create<ReadonlyMap<string, Mark>>(() => new Map());

/** What each change of this page's life replaced, oldest first. */
const replaced: Markable[] = [];

let saving = Promise.resolve();

export function useMark({ target, mark }: Markable): Mark | undefined {
  return useUnsettled((unsettled) => unsettled.get(keyOf(target))) ?? mark;
}

export function currentMark({ target, mark }: Markable): Mark | undefined {
  return useUnsettled.getState().get(keyOf(target)) ?? mark;
}

export function changeMark(markable: Markable, change: Partial<Pick<Mark, 'status' | 'note'>>): void {
  const mark = currentMark(markable);
  replaced.push({ target: markable.target, mark });
  // A note alone is no second look, so it leaves the flag on a reworded entry.
  const earlierText = change.status === undefined ? mark?.earlierText : undefined;
  save(markable.target, { status: null, note: '', updatedAt: '', ...mark, ...change, earlierText });
}

/** Returns the target of the change that was undone, if there was one. */
export function undoMark(): MarkTarget | undefined {
  const last = replaced.pop();
  if (last) save(last.target, last.mark ?? { status: null, note: '', updatedAt: '' });
  return last?.target;
}

export function keyOf({ source, project, id }: MarkTarget): string {
  return JSON.stringify([source, project, id]);
}

function save(target: MarkTarget, mark: Mark): void {
  const { status, note, earlierText = target.text } = mark;
  useUnsettled.setState((unsettled) => new Map(unsettled).set(keyOf(target), mark), true);
  const saved = saving.then(async () => {
    try {
      await trackedCall('mark', { target: { ...target, text: earlierText }, status, note });
    } catch (error) {
      const action = { label: 'Try again', run: () => save(target, mark) };
      showToast({ message: `The mark was not saved. ${messageOf(error)}`, failed: true, action });
    }
  });
  saving = saved;
  void saved.then(async () => {
    if (saving === saved) await reload(CALLS_WITH_MARKS);
    if (saving === saved) useUnsettled.setState(new Map(), true);
  });
}

/** Resolves once every mark made so far is stored. */
export function marksSaved(): Promise<void> {
  return saving;
}
