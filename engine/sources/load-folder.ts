import path from 'node:path';
import { buildDataFor, buildDataReleases } from './build-data.ts';
import { isNamedForNotes } from './file-names.ts';
import { folderTree } from './folder-tree.ts';
import { addGitHistory, type OwnPackage } from './git/git-history.ts';
import { headTree } from './git/git-tree.ts';
import { enclosingRepository, gitFolderOf, mayHaveTags, originAddress, refPaths, tagPaths } from './git/layout.ts';
import { withRepository } from './git/repository.ts';
import { createLoadedDocuments } from './loaded-documents.ts';
import { manifestNames, readManifest } from './manifest.ts';
import { readTree } from './read-tree.ts';
import { rangeToLoad } from './remote/range.ts';
import type { LoadContext, Snapshot } from './snapshot.ts';

/** The folder's own notes, and those of its branches and tags where it is a repository or a package in one. */
export async function loadFolder(folder: string, context: LoadContext): Promise<Snapshot> {
  const files = folderTree(folder);
  const loaded = createLoadedDocuments();
  const options = { name: folderName(folder), loaded };
  // Its branches and tags have nothing that the work tree lacks.
  const releases = await buildDataReleases(files);
  if (releases.length > 0) {
    const limitedTo = rangeToLoad({ range: context.range });
    const own = await readTree(buildDataFor(files, limitedTo), options, context);
    return { ...own, releases, limitedTo, consulted: [...files.consulted] };
  }
  const gitFolder = gitFolderOf(folder);
  if (!gitFolder) {
    const own = await readTree(files, options, context);
    const { consulted = [], ...snapshot } = await addPackageTags(
      folder,
      { tree: files, snapshot: own, loaded },
      context,
    );
    return { ...snapshot, consulted: [...files.consulted, ...consulted] };
  }

  const snapshot = await withRepository(gitFolder, context, async (repository) => {
    const tree = gitFolder === folder ? await headTree(repository) : files;
    const own = await readTree(tree, options, context);
    const names = [own.name, options.name, ...(await manifestNames(tree))];
    return addGitHistory({ tree, snapshot: own, loaded, folder: '', names }, repository, context);
  });
  const upstream = snapshot.upstream ?? (await originAddress(gitFolder));
  return { ...snapshot, upstream, consulted: [...files.consulted, ...(await refPaths(gitFolder))] };
}

/** A package of a monorepo is released by tags such as `api-v2.0.0`, `packages/api/v2.0.0` or `@acme/api@2.0.0`. */
async function addPackageTags(
  folder: string,
  own: Pick<OwnPackage, 'tree' | 'snapshot' | 'loaded'>,
  context: LoadContext,
): Promise<Snapshot> {
  const { root, gitFolder } = enclosingRepository(folder) ?? {};
  if (!root || !gitFolder || (await readManifest(own.tree))?.published) return own.snapshot;
  const subfolder = path.relative(root, folder).replaceAll(path.sep, '/');
  const name = path.basename(folder);
  const isChart = /(?:^|\/)(?:charts?|helm)\//.test(subfolder);
  const chartNames = isChart ? [`${name}-chart`, `${name}-helm-chart`, `helm-chart-${name}`, `helm-${name}`] : [];
  const names = [name, subfolder, own.snapshot.name, ...chartNames, ...(await manifestNames(own.tree))];
  const place = { folder: subfolder, names, isNamesake: !isChart && name === path.basename(root) };
  const consulted = await tagPaths(gitFolder);
  // Most folders in a repository are no package of it, and must open where git is not installed.
  if (!place.isNamesake && !(await mayHaveTags(gitFolder, names))) return { ...own.snapshot, consulted };
  const snapshot = await withRepository(gitFolder, context, (git) => addGitHistory({ ...own, ...place }, git, context));
  return { ...snapshot, consulted };
}

/** `docs` and `13` say nothing without the name of the folder that they are in. */
function folderName(folder: string): string {
  const name = path.basename(folder).replace(/\.git$/, '');
  return name && !isNamedForNotes(name) ? name : `${path.basename(path.dirname(folder))} ${name}`.trim() || folder;
}
