/** Saving marks. A change shows at once, and changes are saved one by one in the order that they were made. */

import { create } from 'zustand';
import type { Mark, MarkChange, MarkTarget, Reviewed } from '../../engine/api.ts';
import { messageOf } from '../../parsers/errors.ts';
import { cached } from '../../parsers/remember.ts';
import { plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { dismissToast, showToast, type Toast } from '../controls/toast.ts';
import { useVisit } from '../navigation/visit.ts';

interface Edit {
  target: MarkTarget;
  change: MarkChange;
}

/** Changes that the lists on screen do not have yet, by `keyOf`. */
const usePending = create<ReadonlyMap<string, MarkChange>>(() => new Map());

/** What would undo each change, oldest first, by the list that it was made in. */
const undoStacks = new Map<string, Edit[]>();

/** Changes that could not be saved, by `keyOf`. */
const unsaved = new Map<string, Edit>();
let failureToast: Toast | undefined;

let saving = Promise.resolve();

export function useMark({ target, mark }: Reviewed): Mark | undefined {
  const change = usePending((pending) => pending.get(keyOf(target)));
  return withChange(mark, change);
}

export function currentMark({ target, mark }: Reviewed): Mark | undefined {
  return withChange(mark, usePending.getState().get(keyOf(target)));
}

export function changeMark(markable: Reviewed, change: Pick<MarkChange, 'status' | 'note'>): void {
  const { target } = markable;
  const { status = null, note = '', earlierText, changed } = currentMark(markable) ?? {};
  const undo = {
    ...(change.status !== undefined && { status, flag: { earlierText, changed } }),
    ...(change.note !== undefined && { note }),
  };
  undoStack().push({ target, change: undo });
  save({ target, change });
}

/** Undoes the last change that was made in the list on screen, and returns its target. */
export function undoMark(): MarkTarget | undefined {
  const last = undoStack().pop();
  if (last) save(last);
  return last?.target;
}

export function keyOf({ source, sourceId, project, id }: MarkTarget): string {
  return JSON.stringify([source, sourceId, project, id]);
}

/** Resolves once every change made so far is stored, or has failed. */
export function marksSaved(): Promise<void> {
  return saving;
}

function undoStack(): Edit[] {
  // These leave it the same list: the row to open at, the arrangement, and the filter that marking itself acts on.
  const list = JSON.stringify(useVisit.getState().route, (name, value: unknown) => {
    if (name === 'filter') return Object.keys(value ?? {}).some((key) => key !== 'review') ? value : undefined;
    return ['at', 'groupBy', 'review'].includes(name) ? undefined : value;
  });
  return cached(undoStacks, list, () => []);
}

function withChange(mark: Mark | undefined, change: MarkChange | undefined): Mark | undefined {
  if (!change) return mark;
  const { status = mark?.status ?? null, note = mark?.note ?? '' } = change;
  const flag = change.status === undefined ? mark : change.flag;
  return { status, note, updatedAt: '', earlierText: flag?.earlierText, changed: flag?.changed };
}

function combined(earlier: MarkChange | undefined, later: MarkChange): MarkChange {
  return { ...earlier, ...(later.status !== undefined && { flag: undefined }), ...later };
}

function save({ target, change }: Edit): void {
  const key = keyOf(target);
  usePending.setState((pending) => new Map(pending).set(key, combined(pending.get(key), change)), true);
  const saved = saving.then(async () => {
    // What failed earlier for this entry goes along, beneath the newer change.
    const edit = { target, change: combined(unsaved.get(key)?.change, change) };
    try {
      await trackedCall('mark', { target, ...edit.change });
      unsaved.delete(key);
      if (unsaved.size === 0 && failureToast) dismissToast(failureToast);
    } catch (error) {
      unsaved.set(key, edit);
      showFailure(error);
    }
  });
  saving = saved;
  void saved.then(async () => {
    if (saving === saved) await reload(CALLS_WITH_MARKS);
    if (saving === saved) usePending.setState(new Map(), true);
  });
}

function showFailure(error: unknown): void {
  if (failureToast) dismissToast(failureToast);
  const what = unsaved.size === 1 ? 'The mark was' : `${plural(unsaved.size, 'mark')} were`;
  const retry = (): void => unsaved.forEach(({ target }) => save({ target, change: {} }));
  failureToast = {
    message: `${what} not saved. ${messageOf(error)}`,
    failed: true,
    action: { label: 'Try again', run: retry },
  };
  showToast(failureToast);
}
