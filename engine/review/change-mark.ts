/** Changing and moving a mark, whether it is on an entry or on a finding. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { Mark, MarkChange, MarkTarget } from '../api.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { currentFindingMark, markFinding } from './finding-marks.ts';
import { currentEntryMark, markEntry } from './source-marks.ts';
import { isCleared, markKey, type StoredMark } from './stored-mark.ts';

export async function changeMark(library: Library, target: MarkTarget, change: MarkChange): Promise<Mark | null> {
  const { home } = library.settings;
  return target.project === undefined
    ? markEntry(home, await sourceOf(library, target), target, change)
    : markFinding(home, target.project, target, change);
}

/** The new mark is written before the old one is cleared. */
export async function moveMark(library: Library, from: MarkTarget, to: MarkTarget): Promise<Mark | null> {
  if (markKey(from) === markKey(to) && from.source === to.source) {
    throw new RelnotesError('usage', 'A mark cannot be moved to where it is.');
  }
  const [moved, there] = [await currentMark(library, from), await currentMark(library, to)];
  if (!moved || isCleared(moved)) throw new RelnotesError('not-found', 'That mark has been moved or dropped already.');
  const note = [...new Set([there?.note, moved.note])].filter(Boolean).join('\n');
  const mark = await changeMark(library, to, { status: moved.status ?? undefined, note });
  await changeMark(library, from, { status: null, note: '' });
  return mark;
}

async function currentMark(library: Library, target: MarkTarget): Promise<StoredMark | undefined> {
  const { home } = library.settings;
  return target.project === undefined
    ? currentEntryMark(home, await sourceOf(library, target), target)
    : currentFindingMark(home, target.project, target);
}

function sourceOf(library: Library, { sourceId, source }: MarkTarget): Promise<OpenSource> {
  return library.open(sourceId ?? source);
}
