/** The interface changes of a range. */

import { UNRELEASED } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { isSourceFailure } from '../failure.ts';
import type { Diff, History } from '../history/history.ts';
import { comparePackages } from '../interface/compare-packages.ts';
import type { PackageFiles, RoutedInterface } from '../interface/reader.ts';
import { filesOfVersion, interfaceOf, isUnreleased } from '../interface/source-interface.ts';
import type { Library, OpenSource } from '../library/library.ts';
import { declaredVersion } from '../sources/own-version.ts';
import type { Task } from '../task.ts';
import { changeItems } from './change-items.ts';
import type { InterfaceContents } from './contents.ts';

export async function interfaceContents(
  source: OpenSource,
  diff: Diff,
  library: Library,
  task: Task,
): Promise<InterfaceContents> {
  const { name, origin, history } = source;
  const notCompared = (reason: string): InterfaceContents => ({
    items: [],
    compared: false,
    isVolatile: true,
    unchecked: [{ reason }],
  });
  if (origin.type === 'file' || origin.type === 'text') {
    return notCompared(
      `${name} is only notes, so it has no interface to compare. Open the package's folder or address.`,
    );
  }
  const ends = [
    ['before', diff.from, diff.to],
    ['after', diff.to, diff.from],
  ] as const;
  try {
    const opened: (PackageFiles & { offered: RoutedInterface })[] = [];
    for (const [end, version, other] of ends) {
      const tree = await filesOfVersion(source, version, other, task);
      if (!tree) return notCompared(noFiles(source, version));
      const files = { name: history.name, version, tree, end };
      const offered = await interfaceOf(files, library, task);
      if (!offered) {
        const lacks = 'describe no plugin, role, Terraform module or provider';
        return notCompared(`${name} has no interface to compare: its files at ${version} ${lacks}.`);
      }
      opened.push({ ...files, offered });
    }
    const [old, next] = opened as [(typeof opened)[0], (typeof opened)[0]];
    const newest = isUnreleased(source, diff.to) ? newestOfWorkTree(history) : undefined;
    const comparison = await comparePackages(old.offered, next.offered, task);
    return {
      items: changeItems(source, comparison, diff, await releaseNumber(next, newest), newest),
      compared: true,
      unchecked: comparison.unchecked,
      isVolatile: isUnreleased(source, diff.to),
    };
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    return notCompared(`The interface of ${name} could not be read. ${error.message}`);
  }
}

function noFiles(source: OpenSource, version: string): string {
  const advice = isUnreleased(source, version)
    ? 'Only a folder with a work tree has unreleased files.'
    : 'Fetch its git tag, or add a copy of that version (--fill-from).';
  return `The interface was not compared, as the files of ${source.name} ${version} were not found. ${advice}`;
}

/** On a maintenance branch, the repository has newer releases, which the work tree does not hold. */
function newestOfWorkTree({ versions, documents }: History): string | undefined {
  const released = versions.filter(({ unreleased }) => !unreleased);
  const own = released.find(({ file }) => documents.has(file) && documents.get(file)?.ref === undefined);
  return (own ?? released[0])?.version;
}

/** A work tree's manifest often names the next release. */
async function releaseNumber({ version, tree }: PackageFiles, newest = '0'): Promise<string> {
  const next = version === UNRELEASED ? await declaredVersion(tree) : undefined;
  return next !== undefined && compareVersions(next, newest) > 0 ? next : version;
}
