/** Compares what a project depends on with what it depended on at a git ref. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { ScanResult, Unread } from '../../parsers/project/model.ts';
import { isInside } from '../../parsers/project/paths.ts';
import type { Ecosystem } from '../impact/ecosystem.ts';
import { typeOf } from '../impact/plan.ts';
import { scanTree, type ScannedProject } from '../project/scan-project.ts';
import { withRepositories } from '../sources/git/repository.ts';
import type { LoadContext } from '../sources/snapshot.ts';
import { baseCommit, checkoutOf } from './base-commit.ts';
import { bumpsOf, type Bump } from './bumps.ts';
import { commitTree } from './commit-tree.ts';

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
}

/** The last base, so that a waiver or an edit does not read it again. */
let last: { key: string; scan: ScannedProject } | undefined;

export async function compareWithBase(
  ref: string,
  head: ScannedProject,
  ecosystems: readonly Ecosystem[],
  context: LoadContext,
): Promise<BaseComparison> {
  const { commit, scan: base } = await scanBase(ref, head.root, ecosystems, context);
  const comparison: BaseComparison = { ref, commit, bumps: new Map(), partlyChanged: [], removed: [], unread: [] };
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
  return comparison;
}

async function scanBase(
  ref: string,
  root: string,
  ecosystems: readonly Ecosystem[],
  context: LoadContext,
): Promise<{ commit: string; scan: ScannedProject }> {
  const checkout = checkoutOf(root);
  if (!checkout) throw new RelnotesError('usage', `${root} is not in a git repository, so it has no ${ref}.`);
  return withRepositories(context, async (open) => {
    const commit = await baseCommit(open(checkout.gitFolder), ref);
    const key = `${commit} ${root}`;
    if (last?.key === key) return { commit, scan: last.scan };
    const scanners = ecosystems.map(({ scan }) => scan);
    const scan = await scanTree(commitTree(root, checkout, commit, open), scanners, context);
    // A fetch may bring what could not be read.
    last = scan.unread.some(({ file }) => scan.textOf(file) === undefined) ? undefined : { key, scan };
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
