/** The notes that a repository has outside its work tree: on release branches, and at tags. */

import { isSourceFailure } from '../../failure.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { readRequiresAnsible } from '../declared-requirements.ts';
import type { LoadedDocuments } from '../loaded-documents.ts';
import { mergeSnapshots, uniqueReleases } from '../merge-snapshots.ts';
import { readTree } from '../read-tree.ts';
import { releaseBranches } from '../ref-names.ts';
import type { DeclaredRequirement, LoadContext, Snapshot } from '../snapshot.ts';
import { subtree, type Tree } from '../tree.ts';
import { gitTree } from './git-tree.ts';
import { releaseTags, withoutAliases, type PackagePlace } from './release-tags.ts';
import { readRenoNotes, type TaggedTree } from './reno.ts';
import type { GitRef, Repository } from './repository.ts';

/** The package whose history is read. `tree` is its folder in the work tree. */
export interface OwnPackage extends PackagePlace {
  tree: Tree;
  snapshot: Snapshot;
  loaded: LoadedDocuments;
}

const MAIN_BRANCH = /^(?:main|master|trunk|devel|develop)$/;

/** A partial clone lacks the files of nearly every tag. After this many, the rest is not tried. */
const MOST_PROBLEMS = 10;

/** Adds to the package's snapshot what the branches and tags have and it lacks. What cannot be read becomes a problem. */
export async function addGitHistory(
  ownPackage: OwnPackage,
  repository: Repository,
  context: LoadContext,
): Promise<Snapshot> {
  const { snapshot: own, folder, loaded } = ownPackage;
  const treeAt = ({ commit, name }: GitRef): Tree => subtree(gitTree(repository, commit, name), folder);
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

  async function readRef(gitRef: GitRef): Promise<void> {
    const { name: ref, commit } = gitRef;
    if (commits.has(commit) || snapshot.problems.length >= own.problems.length + MOST_PROBLEMS) return;
    commits.add(commit);
    await orProblem(async () => {
      const found = await readTree(treeAt(gitRef), { name: own.name, ref, loaded }, context);
      // With nothing checked out, a branch's manifest names the source.
      const name = found.upstream && !snapshot.upstream ? found.name : snapshot.name;
      snapshot = { ...mergeSnapshots(snapshot, found), name };
    });
  }

  await orProblem(async () => {
    const refs = await repository.refs();
    // The release branches of a monorepo need not be this package's.
    if (folder === '') for (const branch of branchesToRead(refs)) await readRef(branch);
    const tags = releaseTags(refs, ownPackage, loaded);
    const trees = withoutAliases(tags, loaded).map((tag) => ({ ...tag, tree: treeAt(tag) }));
    await orProblem(async () => {
      const notes = await readRenoNotes(ownPackage.tree, trees, loaded, context);
      snapshot = { ...snapshot, documents: [...snapshot.documents, ...notes] };
    });
    for (const tag of tags) if (!loaded.covers(tag.version)) await readRef(tag);
    const releases = withoutAliases(tags, loaded).map(({ version, date }) => ({ version, date }));
    snapshot = { ...snapshot, releases: uniqueReleases([...snapshot.releases, ...releases]) };
    if (snapshot.upstream?.startsWith('galaxy:')) snapshot.requirements = await requirementsAt(trees, snapshot);
  });
  return snapshot;
}

async function requirementsAt(tags: TaggedTree[], { requirements = [] }: Snapshot): Promise<DeclaredRequirement[]> {
  const all = [...requirements];
  for (const { tree, version } of tags) all.push(...(await readRequiresAnsible(tree, version)));
  return all;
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
