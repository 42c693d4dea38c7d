/** Where marks are filed. They are kept apart from the library, so they outlive a source. */

import path from 'node:path';
import { storedName, storedNames } from '../library/stored-file.ts';
import { readMarkFolder } from './mark-files.ts';
import { isCleared, type StoredMark } from './stored-mark.ts';

export function reviewsFolder(home: string): string {
  return path.join(home, 'reviews');
}

/** The marks on the entries of a package, a guide or an origin. */
export function identityFolder(home: string, identity: string): string {
  return path.join(reviewsFolder(home), `id-${storedName(identity)}`);
}

/**
 * Marks on entries that know only their source's name: those of format 1, and imported ones whose source is not here
 * yet. Every source of that name reads them beneath its own, and none changes them.
 */
export function nameFolder(home: string, sourceName: string): string {
  return path.join(reviewsFolder(home), storedName(sourceName));
}

export function findingFolder(home: string, dependency: string, project: string): string {
  return `${nameFolder(home, dependency)}-${storedName(path.resolve(project))}`;
}

export function projectMarks(home: string, project: string): StoredMark[] {
  return marksIn(home, (folder) => folder.endsWith(`-${storedName(path.resolve(project))}`));
}

/** The marks on a dependency's findings, in every project. */
export function dependencyMarks(home: string, dependency: string): StoredMark[] {
  return marksIn(home, (folder) => folder.startsWith(`${storedName(dependency)}-`));
}

function marksIn(home: string, isWanted: (folder: string) => boolean): StoredMark[] {
  return storedNames(reviewsFolder(home))
    .filter(isWanted)
    .flatMap((folder) => [...readMarkFolder(home, path.join(reviewsFolder(home), folder)).values()])
    .filter((mark) => mark.project !== undefined && !isCleared(mark));
}
