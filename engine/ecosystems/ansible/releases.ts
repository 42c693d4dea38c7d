/** One version of a collection, and the versions of other collections that go with it. */

import { allows, highestMatch, lowerBound, parseConstraint } from '../../../parsers/constraints/constraint.ts';
import type { PackageInterface } from '../../../parsers/interface/model.ts';
import type { Dependency } from '../../../parsers/project/model.ts';
import { isPrerelease } from '../../../parsers/version-order.ts';
import { filesAt, lastKnown } from '../../impact/files.ts';
import { planOf, planUpgrade, type Plan, type Planner } from '../../impact/plan.ts';
import { once } from '../../interface/package.ts';
import { folderTree } from '../../sources/folder-tree.ts';
import type { Tree } from '../../sources/tree.ts';
import { folderBeside } from './interface-beside.ts';
import { CORE, layoutOf, type Layout } from './interface-layout.ts';
import { ansibleInterface } from './interface.ts';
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

const opened = new WeakMap<object, (key: string) => Promise<Release | undefined>>();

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
export async function releaseOf(plan: Plan, end: End, version?: string): Promise<Release | undefined> {
  const { notes, diff, dependency } = plan;
  version ??= diff && (end === 'before' ? diff.from : lastKnown(plan, diff.to));
  if (!notes || version === undefined) return undefined;
  const open =
    opened.get(notes) ??
    once(async (key) => {
      const [at = '', side] = key.split(' ');
      const files = await filesAt(plan, at);
      const known = { name: dependency.name, version: at, folder: files?.tree.folder };
      return files && readRelease(known, files.tree, plan.planner, side as End);
    });
  opened.set(notes, open);
  return open(`${version} ${end}`);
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
