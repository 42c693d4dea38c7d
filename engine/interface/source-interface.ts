/** A source's interface at one version. */

import { UNRELEASED } from '../../parsers/model.ts';
import { ECOSYSTEMS } from '../ecosystems/index.ts';
import type { Library, OpenSource } from '../library/library.ts';
import type { VersionFiles } from '../library/open-source.ts';
import { folderTree } from '../sources/folder-tree.ts';
import { gitFolderOf } from '../sources/git/layout.ts';
import type { Task } from '../task.ts';
import type { PackageFiles, RoutedInterface } from './reader.ts';

export function isUnreleased({ history }: OpenSource, version: string): boolean {
  return version === UNRELEASED || history.versions.some((each) => each.unreleased && each.version === version);
}

/**
 * What is not released yet is the source's folder as it stands. With `other` unreleased, that folder cannot be
 * `version` too, although its manifest may still say so: it would be compared with itself.
 */
export async function filesOfVersion(
  source: OpenSource,
  version: string,
  other: string,
  task: Task,
): Promise<VersionFiles | undefined> {
  if (!isUnreleased(source, version)) {
    return source.filesAt(version, { ...task, notWorkTree: isUnreleased(source, other) });
  }
  const { type, address: folder } = source.origin;
  return type === 'folder' && gitFolderOf(folder) !== folder ? { ...folderTree(folder), folder } : undefined;
}

/** Undefined where no ecosystem finds an interface in the files. */
export async function interfaceOf(
  files: PackageFiles,
  library: Library,
  task: Task,
): Promise<RoutedInterface | undefined> {
  for (const ecosystem of ECOSYSTEMS) {
    const found = await ecosystem.interfaceOf?.(files, library, task);
    if (found) return found;
  }
  return undefined;
}
