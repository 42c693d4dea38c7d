/** A package's files at one version. A published version never changes, so what was downloaded once serves for good. */

import { RelnotesError } from '../../parsers/errors.ts';
import { cached } from '../../parsers/remember.ts';
import { isSourceFailure } from '../failure.ts';
import { keyedMutex } from '../keyed-mutex.ts';
import { loadFiles } from '../sources/files-at.ts';
import { isLocal } from '../sources/load.ts';
import type { Inventory, LoadContext, Origin } from '../sources/snapshot.ts';
import { treeOfFiles, type Tree } from '../sources/tree.ts';
import { storeOf, type Copy } from './source-store.ts';

/** By call, since a tree reads with its call's signal: those who ask for one version in a call share one download. */
const downloads = new WeakMap<object, Map<string, Promise<Tree | undefined>>>();

/** A caller may read thousands of files at once, and a process may have only so many open. */
const oneAtATime = keyedMutex();

/** Undefined where the copy's origin has no such version, or cannot tell. Fetches only when a read was not kept. */
export async function filesOf(copy: Copy, version: string, context: LoadContext): Promise<Tree | undefined> {
  const { origin, snapshot } = copy;
  if (origin.type === 'text') return undefined;
  if (isLocal(origin)) return loadFiles(origin, version, context);

  const store = storeOf(origin, context.settings);
  const kept = store.files(version);
  const inventory = snapshot.inventories.find((each) => each.version === version) ?? store.readInventory(version);
  const exists = inventory !== undefined || kept.readExists();
  if (exists === false && context.settings.offline) return undefined;

  let downloaded: Promise<Tree | undefined> | undefined;
  const download = (): Promise<Tree | undefined> => (downloaded ??= sharedDownload(origin, version, context));
  if (!exists) {
    const found = (await download()) !== undefined;
    if (found !== exists) await kept.writeExists(found);
    if (!found) return undefined;
  }

  async function remoteTree(wanted: string): Promise<Tree> {
    const what = `${snapshot.name} ${version}`;
    if (context.settings.offline) {
      throw new RelnotesError('offline', `${wanted} of ${what} is not stored, and Relnotes is working offline.`);
    }
    const tree = await download();
    if (!tree) throw new RelnotesError('not-found', `${origin.address} no longer has the files of ${what}.`);
    return tree;
  }

  return {
    async list(folder) {
      try {
        let entries = kept.readListing(folder);
        if (!entries) {
          entries = await (await remoteTree(`The list of files in ${folder || 'the top folder'}`)).list(folder);
          await kept.writeListing(folder, entries);
        }
        return entries;
      } catch (error) {
        const listed = inventory && isSourceFailure(error) && pluginListing(inventory, folder);
        if (!listed) throw error;
        return listed.list(folder);
      }
    },
    async read(file) {
      if (inventory && file === 'meta/runtime.yml') return inventory.runtime;
      const stored = kept.readFile(file);
      if (stored) return stored.text;
      const text = await (await remoteTree(file)).read(file);
      await oneAtATime(store.folder, () => kept.writeFile(file, text));
      return text;
    },
  };
}

function sharedDownload(origin: Origin, version: string, context: LoadContext): Promise<Tree | undefined> {
  const known = cached(downloads, context.signal ?? context.settings, () => new Map());
  const key = JSON.stringify([origin.address, version, context.untrusted ?? false]);
  let tree = known.get(key);
  if (!tree) {
    known.set(key, (tree = loadFiles(origin, version, context)));
    tree.catch(() => known.delete(key));
  }
  return tree;
}

/** An inventory has the plugins' names and not their files' extensions, so it serves only where nothing better can. */
function pluginListing({ plugins = {} }: Inventory, folder: string): Pick<Tree, 'list'> | undefined {
  const [top, type] = folder.split('/');
  if (top !== 'plugins' || (type !== undefined && !Object.hasOwn(plugins, type))) return undefined;
  const files = Object.entries(plugins).flatMap(([kind, names]) =>
    names.map((name) => ({ path: `plugins/${kind}/${name.replaceAll('.', '/')}.py` })),
  );
  return treeOfFiles(files);
}
