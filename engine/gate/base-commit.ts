/** Finds the commit that a project is compared with. */

import { realpathSync } from 'node:fs';
import { RelnotesError } from '../../parsers/errors.ts';
import { unlessFailed } from '../failure.ts';
import { enclosingRepository } from '../sources/git/layout.ts';
import { withRepository, type CommitGraph, type Repository } from '../sources/git/repository.ts';
import type { LoadContext } from '../sources/snapshot.ts';

export interface Checkout {
  root: string;
  gitFolder: string;
}

const FULL_CLONE = 'In CI, clone with the whole history: fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab.';
const USUAL_BASES = ['origin/main', 'origin/master', 'main', 'master'];

export function checkoutOf(project: string): Checkout | undefined {
  return enclosingRepository(realpathSync.native(project));
}

/** The merge base, so that what the other branch has gained since is not taken for a downgrade. */
export async function baseCommit(repository: CommitGraph, ref: string): Promise<string> {
  // git is given the ref as a line of input, never as an argument. A colon would name a file, or start a search.
  if (!/^[^\s:-][^\s:]*$/.test(ref) || ref.includes('..')) {
    throw new RelnotesError('usage', `"${ref}" is not a branch, tag or commit. Give one such as origin/main.`);
  }
  const head = await commitOf(repository, 'HEAD');
  if (head === undefined) throw new RelnotesError('not-found', 'This repository has no commit to compare with yet.');
  const commit = await commitOf(repository, ref);
  if (commit === undefined) {
    const advice = (await commitOf(repository, `origin/${ref}`))
      ? `It has origin/${ref}.`
      : `Check the name, or fetch it: git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*" (without --unshallow in a full clone). ${FULL_CLONE}`;
    throw new RelnotesError('not-found', `This clone has no ${ref}. ${advice}`);
  }
  const base = await repository.mergeBase(commit, head);
  if (base !== undefined) return base;
  throw new RelnotesError(
    'not-found',
    `This clone has no commit that ${ref} and HEAD share. If it is shallow, run git fetch --unshallow. ${FULL_CLONE}`,
  );
}

async function commitOf(repository: Repository, ref: string): Promise<string | undefined> {
  const commit = await unlessFailed(() => repository.object(`${ref}^{commit}`, ref));
  // Where git itself cannot run, this throws the cause.
  if (!commit) await repository.refs();
  return commit?.id;
}

/** The branches and tags to offer as a base, the likeliest first. Null for a project that is not in git. */
export async function baseRefs(project: string, context: LoadContext): Promise<string[] | null> {
  const checkout = checkoutOf(project);
  if (!checkout) return null;
  const refs = await withRepository(checkout.gitFolder, context, (repository) => repository.refs());
  const names = refs
    .toSorted((a, b) => (b.date ?? '').localeCompare(a.date ?? ''))
    .map(({ name }) => name.replace(/^refs\/\w+\//, ''))
    .filter((name) => !name.endsWith('/HEAD'));
  return [...new Set([...USUAL_BASES.filter((name) => names.includes(name)), 'HEAD', ...names])];
}
