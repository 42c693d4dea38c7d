import { existsSync } from 'node:fs';
import path from 'node:path';
import { mayHoldNotes } from './file-names.ts';
import { folderTree } from './folder-tree.ts';
import { addGitHistory, taggedInventory } from './git/git-history.ts';
import { headTree } from './git/git-tree.ts';
import { gitFolderOf, originAddress, refPaths } from './git/layout.ts';
import { withRepository } from './git/repository.ts';
import { createHoldings } from './holdings.ts';
import { ownInventory } from './inventory.ts';
import { readManifest } from './manifest.ts';
import { readTree } from './read-tree.ts';
import type { Inventory, LoadContext, Snapshot } from './snapshot.ts';

/** The folder's own notes, and those of its branches and tags where it is a repository. */
export async function loadFolder(folder: string, context: LoadContext): Promise<Snapshot> {
  const tree = folderTree(folder);
  const holdings = createHoldings();
  const options = { name: folderName(folder), holdings };
  const gitFolder = gitFolderOf(folder);
  if (!gitFolder) return { ...(await readTree(tree, options, context)), consulted: [...tree.consulted] };

  const snapshot = await withRepository(gitFolder, context, async (repository) => {
    const own = await readTree(gitFolder === folder ? await headTree(repository) : tree, options, context);
    return addGitHistory(own, repository, holdings, context);
  });
  const upstream = snapshot.upstream ?? (await originAddress(gitFolder));
  return { ...snapshot, upstream, consulted: [...tree.consulted, ...(await refPaths(gitFolder))] };
}

/** A tag is believed before the work tree, whose `galaxy.yml` may keep a release's number long after it. */
export async function folderInventory(
  folder: string,
  version: string,
  context: LoadContext,
): Promise<Inventory | undefined> {
  if (!existsSync(folder)) return undefined;
  const tree = folderTree(folder);
  const gitFolder = gitFolderOf(folder);
  const name = (await readManifest(tree))?.name ?? folderName(folder);
  const tagged = gitFolder && (await withRepository(gitFolder, context, (git) => taggedInventory(git, name, version)));
  return tagged || ownInventory(tree, version);
}

/** `docs` and `13` say nothing without the name of the folder that they are in. */
function folderName(folder: string): string {
  const name = path.basename(folder).replace(/\.git$/, '');
  return name && !mayHoldNotes(name) ? name : `${path.basename(path.dirname(folder))} ${name}`.trim() || folder;
}
