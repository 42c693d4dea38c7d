/** One version of a collection, and the versions of other collections that go with it. */

import { allows, highestMatch, lowerBound, parseConstraint } from '../../../../parsers/constraints/constraint.ts';
import type { PackageInterface } from '../../../../parsers/interface/model.ts';
import type { Dependency } from '../../../../parsers/project/model.ts';
import { cached } from '../../../../parsers/remember.ts';
import { isPrerelease } from '../../../../parsers/version-order.ts';
import type { Upgrade } from '../../../impact/change.ts';
import { filesAt, filesFailure, lastKnown, orUnchecked } from '../../../impact/files.ts';
import type { Notes } from '../../../impact/find-notes.ts';
import { planOf, planUpgrade, type Plan, type Planner } from '../../../impact/plan.ts';
import { once } from '../../../interface/package.ts';
import { folderTree } from '../../../sources/folder-tree.ts';
import type { Tree } from '../../../sources/tree.ts';
import { folderBeside } from './folder-beside.ts';
import { CORE, layoutOf, type Layout } from '../interface/layout.ts';
import { ansibleInterface } from '../interface/from-files.ts';
import { readPluginIndex, type PluginIndex } from './plugin-index.ts';

export type End = 'before' | 'after';

export interface Release {
  name: string;
  version: string;
  /** Where it is on this disk. */
  folder?: string;
  layout: Layout;
  index: PluginIndex;
  interface(): Promise<PackageInterface | undefined>;
  /** The version of another collection that is installed with this one. */
  companion(name: string): Promise<Release | undefined>;
}

/** By the notes that they are read from, and then by version and end. */
const opened = new WeakMap<Notes, Map<string, Promise<Release | undefined>>>();

export function undeclared(name: string): Dependency {
  return {
    name,
    type: 'collection',
    declaredAt: [],
    address: `galaxy:${name}`,
    scopes: [{ constraints: [], uses: [] }],
  };
}

/** Undefined where the sources hold no files for it. Throws where they cannot be read. */
export async function releaseOf(plan: Plan, end: End, wanted?: string): Promise<Release | undefined> {
  const { notes, diff, dependency } = plan;
  const version = wanted ?? (diff && (end === 'before' ? diff.from : lastKnown(plan, diff.to)));
  if (!notes || version === undefined) return undefined;
  const releases = cached(opened, notes, () => new Map());
  return cached(releases, `${version} ${end}`, async () => {
    const tree = await filesAt(plan, version);
    return tree && readRelease({ name: dependency.name, version, folder: tree.folder }, tree, plan.planner, end);
  });
}

/** The releases at both ends of the range. `unchecked` says why one could not be read. */
export async function endsOf(upgrade: Upgrade): Promise<{ before?: Release; after?: Release; unchecked: string[] }> {
  const { diff } = upgrade;
  const unchecked: string[] = [];
  const before = await orUnchecked(() => releaseOf(upgrade, 'before'), filesFailure(diff.from), unchecked);
  const after = await orUnchecked(() => releaseOf(upgrade, 'after'), filesFailure(diff.to), unchecked);
  return { before, after, unchecked };
}

export async function readRelease(
  known: Pick<Release, 'name' | 'version' | 'folder'>,
  tree: Tree,
  planner: Planner,
  end: End,
): Promise<Release> {
  const layout = await layoutOf(tree);
  const release: Release = {
    ...known,
    layout,
    index: await readPluginIndex(layout),
    interface: once(() => ansibleInterface(tree, async (name) => (await release.companion(name))?.layout.tree)),
    companion: once((name) => findCompanion(release, name, planner, end)),
  };
  return release;
}

/** The project's own version if that fits, else a copy beside this one, else the nearest version that fits. */
async function findCompanion(release: Release, name: string, planner: Planner, end: End): Promise<Release | undefined> {
  const wanted = release.layout.dependencies.find((each) => each.name === name)?.constraint ?? '*';
  const constraint = parseConstraint('collection', wanted) ?? [];
  const own = await planOf(name, planner);
  const inProject = own && !(end === 'before' && own.current.assumed) ? await releaseOf(own, end) : undefined;
  if (inProject && allows(constraint, inProject.version)) return inProject;

  const folder = release.folder && folderBeside(release.folder, name);
  const version = folder && (name === CORE ? release.version : (await layoutOf(folderTree(folder))).version);
  if (folder && version) return readRelease({ name, version, folder }, folderTree(folder), planner, end);
  if (name === CORE || (end === 'before' && constraint.length === 0 && !own)) return undefined;

  const other =
    own ??
    (await planUpgrade(undeclared(name), planner, {
      notes: folder ? [folder] : undefined,
      rangeFrom: lowerBound(constraint) ?? 'latest',
    }));
  const fitting = other.versions.filter(
    (each) => !isPrerelease(each) && highestMatch('collection', constraint, [each]),
  );
  for (const each of end === 'before' ? fitting.toReversed() : fitting) {
    const found = await releaseOf(other, end, each);
    if (found) return found;
  }
  return undefined;
}
