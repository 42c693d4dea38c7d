/** Finds a called module's files, at the version that the upgrade will use: on disk, or else at its source. */

import path from 'node:path';
import { allows } from '../../../../parsers/constraints/constraint.ts';
import { RelnotesError } from '../../../../parsers/errors.ts';
import type { Scope } from '../../../../parsers/project/model.ts';
import { moduleAt, type Published } from '../../../../parsers/project/terraform/addresses.ts';
import { downloadedCopy, type DownloadedCopy, type RemoteCall } from '../../../../parsers/project/terraform/link.ts';
import { cached } from '../../../../parsers/remember.ts';
import { compareVersions } from '../../../../parsers/version-order.ts';
import { exactVersion, parseConstraints } from '../../../impact/current-version.ts';
import type { Versioning } from '../../../impact/ecosystem.ts';
import { filesAt } from '../../../impact/files.ts';
import { planOf, planUpgrade, typeOf, type Plan, type Planner } from '../../../impact/plan.ts';
import { once } from '../../../interface/package.ts';
import { folderTree, isInside, realPath } from '../../../sources/folder-tree.ts';
import { readModule, type Part } from './read-module.ts';

export interface FoundModule {
  name: string;
  /** Absent for a branch or commit. */
  version?: string;
  /** The top of its copy on disk, relative to the project. */
  folder?: string;
  parts: Part[];
}

/** Throws a `RelnotesError` that says why it cannot be read. */
export type ModuleFinder = (call: RemoteCall, isNested: boolean) => Promise<FoundModule>;

export function moduleFinder(planner: Planner): ModuleFinder {
  const nested = new Map<string, Promise<Plan>>();
  const atSource = new Map<string, Promise<FoundModule>>();
  const onDisk = once(async (key) => {
    const [folder = '', subdir = ''] = key.split('\n');
    const real = realPath(path.join(planner.root, folder));
    const own = realPath(path.join(planner.root, folder, '../../..'));
    return real && own && isInside(own, real) ? readModule(folderTree(real), subdir, planner.task) : [];
  });

  return async ({ root, key, call }, isNested) => {
    const published = moduleAt(call.source ?? '');
    const { name, address, ref, subdir = '' } = published;
    const scope: Scope = { constraints: call.version ? [call.version] : [], ref, uses: [] };
    const dependency = { name, type: 'module', address, declaredAt: [], scopes: [scope] };
    const { versioning } = typeOf(dependency, planner.ecosystem);
    const { to, bump, notes } = planner.choices.get(name) ?? {};
    const plan = async (): Promise<Plan> =>
      (await planOf(name, planner)) ??
      cached(nested, `${name} ${call.version} ${ref}`, () => planUpgrade(dependency, planner, { notes }));

    // The user's target is for the project's own calls. A module's calls have the versions that it names.
    const isMoved = to !== undefined && to !== bump?.version && !isNested;
    const target = isMoved ? ((await plan()).diff?.to ?? to) : undefined;
    const copy = downloadedCopy(root, key, published);
    const had = copy && (copy.version ?? exactVersion({ constraints: [], ref: copy.ref, uses: [] }, versioning));
    const fits = target ? had && compareVersions(had, target) === 0 : copy && isCurrent(copy, scope, versioning);
    const parts = fits && copy?.folder ? await onDisk(`${copy.folder}\n${copy.subdir}`) : [];
    if (parts.length > 0) return { name, version: had, folder: copy?.folder, parts };

    const source = await plan();
    const version = target ?? exactVersion(scope, versioning) ?? (await highestAllowed(scope, source));
    return cached(atSource, `${name} ${version} ${subdir}`, () => fromSource(source, published, version));
  };
}

function isCurrent({ version, ref }: DownloadedCopy, scope: Scope, versioning: Versioning): boolean {
  const constraint = parseConstraints(versioning, scope.constraints);
  return ref === scope.ref && constraint !== undefined && (version === undefined || allows(constraint, version));
}

async function highestAllowed({ constraints, ref }: Scope, plan: Plan): Promise<string | undefined> {
  const { type, versions, dependency } = plan;
  const constraint = parseConstraints(type.versioning, constraints);
  // With no `ref`, a repository gives its default branch, which is no version.
  if (!/^(?:terraform|opentofu):/.test(dependency.address ?? '') || ref !== undefined || !constraint) return undefined;
  const [highest, next] = versions.filter((version) => type.versioning.highestMatch(constraint, [version]));
  // A changelog may still list a release whose tag was withdrawn.
  return highest && next && !(await filesAt(plan, highest)) && (await filesAt(plan, next)) ? next : highest;
}

async function fromSource(plan: Plan, { name, subdir = '' }: Published, version?: string): Promise<FoundModule> {
  const files = version === undefined ? undefined : await filesAt(plan, version);
  if (files) return { name, version, parts: await readModule(files, subdir, plan.planner.task) };
  if (version === undefined && plan.notes) throw new RelnotesError('not-found', 'The call names no released version.');
  throw new RelnotesError('not-found', `No source has ${version ? `the files of ${version}` : 'its files'}.`);
}
