/** A dependency's own files at the two ends of its range. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { isSourceFailure } from '../failure.ts';
import type { OpenSource } from '../library/library.ts';
import type { VersionFiles } from '../library/open-source.ts';
import type { Plan } from './plan.ts';

/** Undefined where no source holds that version. Throws where one that should could not be read. */
export async function filesAt({ notes, planner }: Plan, version: string): Promise<VersionFiles | undefined> {
  let failure: unknown;
  for (const source of notes?.opened ?? []) {
    try {
      const tree = await source.filesAt(version, planner.task);
      if (tree) return tree;
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      failure ??= error;
    }
  }
  if (failure) throw failure;
  const shallow = notes?.opened.find(isShallowClone)?.origin.address;
  if (shallow === undefined) return undefined;
  throw new RelnotesError(
    'not-found',
    `${shallow} is a shallow clone without that tag. Run git fetch --unshallow --tags in it.`,
  );
}

function isShallowClone({ origin: { type, address } }: OpenSource): boolean {
  return type === 'folder' && existsSync(path.join(address, '.git', 'shallow'));
}

/** For a target past the notes, what is gone by their end is gone still. */
export function lastKnown({ versions: [newest] }: Plan, target: string): string {
  return newest !== undefined && compareVersions(newest, target) < 0 ? newest : target;
}

/** Puts a failure to read among the `unchecked`, after the sentence `what`. */
export async function orUnchecked<Result>(
  read: () => Promise<Result>,
  what: string,
  unchecked: string[],
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    unchecked.push(`${what} ${error.message}`);
    return undefined;
  }
}

/** The one sentence for this failure, so that several readers of the same files report it once. */
export function filesFailure(version: string): string {
  return `The files of ${version} could not be read.`;
}
