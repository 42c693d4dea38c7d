/** The notes that a repository has outside its work tree: on release branches, and at tags. */

import { isPrerelease, newestFirst, releaseNumbers, versionKey } from '../../../parsers/version-order.ts';
import { isSourceFailure } from '../../failure.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import type { Holdings } from '../holdings.ts';
import { readInventory } from '../inventory.ts';
import { mergeSnapshots, uniqueReleases } from '../merge-snapshots.ts';
import { readTree } from '../read-tree.ts';
import { releaseBranches, tagVersion } from '../ref-names.ts';
import type { Inventory, LoadContext, Snapshot } from '../snapshot.ts';
import { gitTree } from './git-tree.ts';
import type { GitRef, Repository } from './repository.ts';

interface Tag extends GitRef {
  version: string;
}

const MAIN_BRANCH = /^(?:main|master|trunk|devel|develop)$/;

/** A partial clone lacks the files of nearly every tag. After this many, the rest is not tried. */
const MOST_PROBLEMS = 10;

/** Adds to `own` what the branches and tags have and it lacks. What cannot be read becomes a problem. */
export async function addGitHistory(
  own: Snapshot,
  repository: Repository,
  holdings: Holdings,
  context: LoadContext,
): Promise<Snapshot> {
  let snapshot = own;
  const commits = new Set<string>();

  async function orProblem(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      snapshot = { ...snapshot, problems: [...snapshot.problems, { message: error.message }] };
    }
  }

  async function readRef({ name: ref, commit }: GitRef): Promise<void> {
    if (commits.has(commit) || snapshot.problems.length >= own.problems.length + MOST_PROBLEMS) return;
    commits.add(commit);
    const tree = gitTree(repository, commit, ref);
    await orProblem(async () => {
      const found = await readTree(tree, { name: own.name, ref, holdings }, context);
      // With nothing checked out, a branch's manifest names the source.
      const name = found.upstream && !snapshot.upstream ? found.name : snapshot.name;
      snapshot = { ...mergeSnapshots(snapshot, found), name };
    });
  }

  await orProblem(async () => {
    const refs = await repository.refs();
    const tags = versionTags(refs, own.name);
    for (const branch of branchesToRead(refs)) await readRef(branch);
    for (const tag of tags) if (!holdings.covers(tag.version)) await readRef(tag);
    const releases = withoutAliases(tags, holdings).map(({ version, date }) => ({ version, date }));
    snapshot = { ...snapshot, releases: uniqueReleases([...snapshot.releases, ...releases]) };
  });
  return snapshot;
}

/** The collection at the tag of `version`. Undefined where there is no such tag. */
export async function taggedInventory(
  repository: Repository,
  name: string,
  version: string,
): Promise<Inventory | undefined> {
  const tag = versionTags(await repository.refs(), name).find(
    (each) => versionKey(each.version) === versionKey(version),
  );
  return tag && readInventory(gitTree(repository, tag.commit, tag.name), version);
}

/** The main branches, then the release branches. A remote's has its short name, unless a local one has taken it. */
function branchesToRead(refs: GitRef[]): GitRef[] {
  const branches = refs.flatMap((ref) => {
    const [, remote = '', name] = /^refs\/(?:heads\/|remotes\/([^/]+\/))(.+)$/.exec(ref.name) ?? [];
    return name ? [{ ...ref, name, remote }] : [];
  });
  const wanted = [...branches.filter(({ name }) => MAIN_BRANCH.test(name)), ...releaseBranches(branches)];
  return [...groupBy(wanted, ({ name }) => [name]).values()].flatMap((namesakes) =>
    namesakes.map((branch, index) => (index === 0 ? branch : { ...branch, name: branch.remote + branch.name })),
  );
}

/** Newest first. */
function versionTags(refs: GitRef[], sourceName: string): Tag[] {
  const tags = refs.flatMap((ref) => {
    const name = /^refs\/tags\/(.+)$/.exec(ref.name)?.[1];
    const version = name && ref.date && tagVersion(name, sourceName);
    return name && version ? [{ ...ref, name, version }] : [];
  });
  return newestFirst(tags, ({ version }) => version);
}

/** A second tag on a release's commit changes nothing: `v1.2` that follows `v1.2.5`, or a number that was corrected. */
function withoutAliases(tags: Tag[], holdings: Holdings): Tag[] {
  const precision = ({ version }: Tag): number => releaseNumbers(version).length;
  return [...groupBy(tags, ({ commit }) => [commit]).values()].flatMap((same) => {
    const finest = Math.max(...new Set(same.map(precision)));
    const precise = same.filter((tag) => precision(tag) === finest);
    const noted = precise.filter(({ version }) => holdings.covers(version));
    return noted.every(({ version }) => isPrerelease(version)) ? precise : noted;
  });
}
