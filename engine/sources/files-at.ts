/** A source's files at one version: a git tag, a copy of that version, or a download. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { readModuleManifest } from '../../parsers/project/terraform/module-manifest.ts';
import { unlessFailed } from '../failure.ts';
import { stampOf } from '../stamp.ts';
import { readTextFile } from '../text-file.ts';
import { buildDataAt } from './build-data.ts';
import { folderTree } from './folder-tree.ts';
import { gitTree } from './git/git-tree.ts';
import { enclosingRepository } from './git/layout.ts';
import { sharedRepository } from './git/shared-repository.ts';
import { readManifest } from './manifest.ts';
import { tagVersion } from './ref-names.ts';
import { declaredVersion, isSameVersion, releasedVersion } from './own-version.ts';
import type { LoadContext, Origin } from './snapshot.ts';
import { subtree, type Tree } from './tree.ts';

/**
 * Undefined where the source has no files for that version, as a lone changelog has none. A failure to fetch throws,
 * here or from the tree. The tree reads lazily under `context`, takes reads in parallel, and needs no closing.
 */
export async function loadFiles(origin: Origin, version: string, context: LoadContext): Promise<Tree | undefined> {
  switch (origin.type) {
    case 'file':
    case 'text':
      return undefined;
    case 'folder':
      return folderFiles(origin.address, version, context);
    case 'tarball':
      return (await import('./load-tarball.ts')).tarballFiles(origin.address, version, context);
    default:
      return (await import('./remote/files-at.ts')).remoteFiles(origin, version, context);
  }
}

/** A tag comes before the work tree, whose `galaxy.yml` may keep a release's number long after it. */
async function folderFiles(folder: string, version: string, context: LoadContext): Promise<Tree | undefined> {
  if (!existsSync(folder)) return undefined;
  const tree = folderTree(folder);
  const buildData = await buildDataAt(tree, version);
  if (buildData) return buildData;
  const manifest = await readManifest(tree);
  const clone = enclosingRepository(folder);
  const isClone = clone?.root === folder;
  const names = [manifest?.name ?? '', path.basename(folder).replace(/\.git$/, '')].filter(Boolean);
  // An installed collection is one version, whatever repository it has been put in.
  const tagged =
    clone && (isClone || !manifest?.published) && (await taggedFiles(clone, folder, names, version, context));
  if (tagged) return tagged;

  // A clone may be ahead of its changelog.
  const own = (await installedModuleVersion(folder)) ?? (await (isClone ? declaredVersion(tree) : copyVersion(folder)));
  return isSameVersion(own, version) ? tree : undefined;
}

const copyVersions = new Map<string, { version?: string; consulted: string[]; stamp: string }>();

/** It may take reading all the notes, so it is kept until one of the files that it came from changes. */
async function copyVersion(folder: string): Promise<string | undefined> {
  const known = copyVersions.get(folder);
  if (known && stampOf(known.consulted) === known.stamp) return known.version;
  const tree = folderTree(folder);
  const version = await releasedVersion(tree);
  // A file that was looked for may appear.
  const consulted = [folder, path.join(folder, 'meta'), ...tree.consulted];
  copyVersions.set(folder, { version, consulted, stamp: stampOf(consulted) });
  return version;
}

async function taggedFiles(
  { root, gitFolder }: { root: string; gitFolder: string },
  folder: string,
  names: string[],
  version: string,
  context: LoadContext,
): Promise<Tree | undefined> {
  const repository = sharedRepository(gitFolder, context);
  const subfolder = path.relative(root, folder).replaceAll(path.sep, '/');
  const tags = (await repository.refs()).flatMap(({ name: ref, commit }) => {
    const tag = /^refs\/tags\/(.+)$/.exec(ref)?.[1];
    const matches = tag && [...names, subfolder].some((name) => isSameVersion(tagVersion(tag, name), version));
    return matches ? [{ tag, commit, namesPackage: tagVersion(tag, '') === undefined }] : [];
  });
  for (const { tag, commit, namesPackage } of tags.sort((a, b) => Number(b.namesPackage) - Number(a.namesPackage))) {
    const tree = subtree(gitTree(repository, commit, tag), subfolder);
    if ((await tree.list('')).length === 0) continue;
    // Above a subfolder, a plain tag may number another product.
    if (!subfolder || namesPackage || isSameVersion(await releasedVersion(tree), version)) return tree;
  }
  return undefined;
}

/** `terraform init` unpacks a module into a folder named for its key, beside the `modules.json` that has its version. */
async function installedModuleVersion(folder: string): Promise<string | undefined> {
  const file = path.join(path.dirname(folder), 'modules.json');
  if (!existsSync(file)) return undefined;
  const text = await readTextFile(file);
  const modules = await unlessFailed(() => readModuleManifest(text));
  return modules?.find(({ key }) => key === path.basename(folder))?.version;
}
