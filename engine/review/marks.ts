/** Review marks. They are filed by the source's name, apart from the library, so they outlive the source. */

import path from 'node:path';
import type { Mark, MarkStatus, MarkTarget } from '../api.ts';
import { storedName, storedNames } from '../library/stored-file.ts';
import { isCleared, readMarkFolder, writeMarkFolder, type StoredMark } from './mark-files.ts';

let lastTime = 0;

export function reviewsFolder(home: string): string {
  return path.join(home, 'reviews');
}

export function markFolder(home: string, sourceName: string, project: string | undefined): string {
  const parts = project === undefined ? [sourceName] : [sourceName, path.resolve(project)];
  return path.join(reviewsFolder(home), parts.map(storedName).join('-'));
}

/** For `attachMarks`: the marks on a source's entries, or on its findings in a project. Cheap while none has changed. */
export function readMarks(home: string, sourceName: string, project?: string): readonly StoredMark[] {
  return readMarkFolder(home, markFolder(home, sourceName, project)).marks;
}

/** On the source's entries, and on its findings in every project. */
export function countMarks(home: string, sourceName: string): number {
  return storedNames(reviewsFolder(home))
    .filter((name) => name.startsWith(storedName(sourceName)))
    .flatMap((name) => readMarkFolder(home, path.join(reviewsFolder(home), name)).marks)
    .filter((mark) => !isCleared(mark)).length;
}

/** Replaces a mark. With no status and no note, clears it. */
export async function setMark(
  home: string,
  { source, project, id, version, group, text, markedId }: MarkTarget,
  status: MarkStatus | null,
  note: string,
): Promise<Mark | null> {
  const folder = markFolder(home, source, project);
  const { byId } = readMarkFolder(home, folder);
  const inherited = markedId === undefined || markedId === id ? undefined : byId.get(markedId);
  const mark = { status, note: note.trim() === '' ? '' : note, updatedAt: timeAfter([byId.get(id), inherited]) };

  const stored = { source, project, id, version, group, text, ...mark };
  await writeMarkFolder(home, folder, [stored]);
  if (inherited) {
    // A backport's mark follows this one. The mark on an earlier wording has now moved here.
    const successor = inherited.text === text ? mark : { ...mark, status: null, note: '' };
    await writeMarkFolder(home, folder, [{ ...inherited, ...successor }]);
  }
  return isCleared(stored) ? null : mark;
}

/** Now, but later than this process's last mark, and than a replaced one that came from a clock that runs ahead. */
function timeAfter(replaced: (StoredMark | undefined)[]): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const times = replaced.map((mark) => (mark ? Date.parse(mark.updatedAt) + 1 : 0));
  return new Date(Math.max(lastTime, ...times)).toISOString();
}
