/** A project in a subfolder may get its versions from files elsewhere in the repository. */

import path from 'node:path';
import type { Dependency, Unread } from '../../parsers/project/model.ts';
import { folderOf, isInside } from '../../parsers/project/paths.ts';
import type { Ecosystem } from '../impact/ecosystem.ts';
import { typeOf } from '../impact/plan.ts';
import type { ScannedProject } from '../project/scan-project.ts';
import { bumpsOf } from './bumps.ts';
import { isPinned, isTool } from './selection.ts';

export interface OutsideBump {
  dependency: Dependency;
  /** The files that changed it. Whether they govern the project cannot be told, so it is not checked. */
  unread: Unread[];
}

interface Scans {
  /** Of the whole repository, at the base and now. */
  before: ScannedProject;
  after: ScannedProject;
  project: ScannedProject;
  /** The project's, from the root of the repository. */
  folder: string;
}

/** `index` is that of the ecosystem's result in each scan. */
export function outsideBumps(
  { before, after, project, folder }: Scans,
  ecosystem: Ecosystem,
  index: number,
): OutsideBump[] {
  const [old = [], now = [], own = []] = [before, after, project].map(({ results }) => results[index]?.dependencies);
  return now.flatMap((dependency) => {
    const { name } = dependency;
    const isSame = (other: Dependency): boolean => other.name === name || (isTool(other) && isTool(dependency));
    // Where the repository has one version of it, that is the project's too. Else the uses tell which parts are.
    const isShared = isTool(dependency)
      ? project.results[index]?.found
      : dependency.scopes.length === 1 && own.some(isSame);
    const reaches = bumpsOf(dependency, old, now, typeOf(dependency, ecosystem).versioning).some(
      (bump) => isShared || bump.before.some(({ uses }) => uses.some(({ file }) => isInside(folder, file))),
    );
    if (!reaches) return [];
    const edited = [dependency, ...old.filter((each) => each.name === name)]
      .flatMap(({ declaredAt }) => declaredAt.map(({ file }) => file))
      .filter((file) => before.textOf(file) !== after.textOf(file));
    // The project's own pin outranks those of its neighbours, but one above it may be the pin that is installed.
    const hasOwnPin = own.some((each) => isSame(each) && isPinned(each, ecosystem));
    if (hasOwnPin && !edited.some((file) => isInside(folderOf(file), folder))) return [];
    const reason = `The version of ${name} changed here, outside the project's folder. Check a folder that holds both, or give --from and --to.`;
    const files = (edited.length > 0 ? edited : ['']).map((file) => path.posix.relative(`/${folder}`, `/${file}`));
    return { dependency, unread: files.map((file) => ({ file, reason })) };
  });
}
