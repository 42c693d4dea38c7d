/** Compares what a project depends on with what it depended on at a git ref. */

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { RelnotesError } from '../../parsers/errors.ts';
import type { ScanResult, Unread } from '../../parsers/project/model.ts';
import { folderOf, isInside } from '../../parsers/project/paths.ts';
import type { Ecosystem } from '../impact/ecosystem.ts';
import { typeOf } from '../impact/plan.ts';
import { diskTree } from '../project/file-tree.ts';
import { addConsulted, scanTree, type ScannedProject } from '../project/scan-project.ts';
import { withRepositories } from '../sources/git/repository.ts';
import type { LoadContext } from '../sources/snapshot.ts';
import { baseCommit, checkoutOf, type Checkout } from './base-commit.ts';
import { bumpsOf, type Bump } from './bumps.ts';
import { commitTree } from './commit-tree.ts';
import { outsideBumps, type OutsideBump } from './outside-bumps.ts';

export interface BaseComparison {
  ref: string;
  commit: string;
  /** By dependency name. One that did not change has no entry. */
  bumps: Map<string, Bump[]>;
  /** Those that have some scope with no bump. */
  partlyChanged: string[];
  removed: string[];
  /** For each ecosystem: what may hide a change of version, at either end. */
  unread: Unread[][];
  /** For each ecosystem: what changed version in the rest of the repository, and may apply to the project. */
  outside: OutsideBump[][];
}

/** The last base of a project and of its repository, so that a waiver or an edit does not read them again. */
let last: { key: string; scan: ScannedProject }[] = [];

export async function compareWithBase(
  ref: string,
  head: ScannedProject,
  ecosystems: readonly Ecosystem[],
  context: LoadContext,
): Promise<BaseComparison> {
  const checkout = checkoutOf(head.root);
  if (!checkout) throw new RelnotesError('usage', `${head.root} is not in a git repository, so it has no ${ref}.`);
  const { commit, scan: base } = await scanBase(ref, head.root, checkout, ecosystems, context);
  const comparison: BaseComparison = {
    ref,
    commit,
    bumps: new Map(),
    partlyChanged: [],
    removed: [],
    unread: [],
    outside: [],
  };
  for (const [index, ecosystem] of ecosystems.entries()) {
    const [before, after] = [base.results[index], head.results[index]];
    if (!before || !after) continue;
    for (const dependency of after.dependencies) {
      const { versioning } = typeOf(dependency, ecosystem);
      const bumps = bumpsOf(dependency, before.dependencies, after.dependencies, versioning);
      if (bumps.length === 0) continue;
      comparison.bumps.set(dependency.name, bumps);
      const changed = bumps.flatMap((bump) => bump.before);
      if (changed.length < dependency.scopes.length) comparison.partlyChanged.push(dependency.name);
    }
    const kept = new Set(after.dependencies.map(({ name }) => name));
    comparison.removed.push(...before.dependencies.map(({ name }) => name).filter((name) => !kept.has(name)));
    // Of a file that is the same at both ends, the work tree tells all.
    const atBase = hidingVersions(before, after, ecosystem)
      .filter(({ file }) => base.textOf(file) === undefined || base.textOf(file) !== head.textOf(file))
      .map(({ file, reason }) => ({ file, reason: `At ${ref}: ${reason}` }));
    comparison.unread[index] = [...hidingVersions(after, before, ecosystem), ...atBase];
  }

  const folder = path.relative(checkout.root, realpathSync.native(head.root)).split(path.sep).join('/');
  if (folder === '') return comparison;
  const fromProject = (file: string): string => path.posix.relative(`/${folder}`, `/${file}`);
  try {
    const before = (await scanBase(ref, checkout.root, checkout, ecosystems, context)).scan;
    const after = await scanTree(
      diskTree(checkout.root),
      ecosystems.map(({ scan }) => scan),
      context,
    );
    const declared = after.results.flatMap(({ dependencies }) => dependencies.flatMap(({ declaredAt }) => declaredAt));
    addConsulted(
      head.root,
      declared.map(({ file }) => fromProject(file)),
    );
    for (const [index, ecosystem] of ecosystems.entries()) {
      const [old, now] = [before.results[index], after.results[index]];
      const above = (old && now ? hidingVersions(now, old, ecosystem) : []).filter(
        ({ file }) =>
          !isInside(folder, file) && isInside(folderOf(file), folder) && before.textOf(file) !== after.textOf(file),
      );
      comparison.unread[index]?.push(...above.map((each) => ({ ...each, file: fromProject(each.file) })));
    }
    comparison.outside = ecosystems.map((ecosystem, index) =>
      outsideBumps({ before, after, project: head, folder }, ecosystem, index).filter(
        ({ dependency }) => !comparison.bumps.has(dependency.name),
      ),
    );
  } catch (error) {
    if (!(error instanceof RelnotesError) || error.code !== 'too-large') throw error;
    const reason = 'The rest of the repository is too large to search for changed versions.';
    for (const unread of comparison.unread) unread.push({ file: fromProject(''), reason });
  }
  return comparison;
}

async function scanBase(
  ref: string,
  root: string,
  checkout: Checkout,
  ecosystems: readonly Ecosystem[],
  context: LoadContext,
): Promise<{ commit: string; scan: ScannedProject }> {
  return withRepositories(context, async (open) => {
    const commit = await baseCommit(open(checkout.gitFolder), ref);
    const key = `${commit} ${root}`;
    const known = last.find((each) => each.key === key);
    if (known) return { commit, scan: known.scan };
    const scanners = ecosystems.map(({ scan }) => scan);
    const scan = await scanTree(commitTree(root, checkout, commit, open), scanners, context);
    // A fetch may bring what could not be read.
    if (scan.unread.every(({ file }) => scan.textOf(file) !== undefined)) last = [{ key, scan }, ...last.slice(0, 1)];
    return { commit, scan };
  });
}

/** What was not read of version files, and of places where only the other end declares something. */
function hidingVersions(scan: ScanResult, other: ScanResult, ecosystem: Ecosystem): Unread[] {
  const declaring = ({ dependencies }: ScanResult): Set<string> =>
    new Set(dependencies.flatMap(({ declaredAt }) => declaredAt.map(({ file }) => file)));
  const kept = declaring(scan);
  const lost = [...declaring(other)].filter((file) => !kept.has(file));
  return scan.unread.filter(
    ({ file }) =>
      (ecosystem.isVersionFile?.(file) ?? true) ||
      lost.some((each) => each === file || file === '.' || isInside(file, each)),
  );
}
