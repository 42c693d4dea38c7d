import type { Inventory } from './snapshot.ts';
import { checkFileCount, pathIn, type Tree } from './tree.ts';

/** Folders under `plugins/` whose files are not named for what a playbook can use. */
const SUPPORT_CODE = /^(?:[._]|doc_fragments$|\w*utils$)/;

/** A YAML file documents a plugin that has no Python file of its own, as most filters and tests do not. */
const PLUGIN_FILE = /^([^.]+)\.(?:py|ps1|ya?ml)$/;

const MAX_DEPTH = 6;

/** What the collection in `tree` holds. Undefined where it has neither routing nor plugins. */
export async function readInventory(tree: Tree, version: string): Promise<Inventory | undefined> {
  const runtime = await tree.read('meta/runtime.yml');
  const types = (await tree.list('plugins')).filter(({ name, folder }) => folder && !SUPPORT_CODE.test(name));
  const plugins = new Map<string, string[]>();
  for (const { name } of types) plugins.set(name, await pluginNames(tree, `plugins/${name}`));
  if (runtime === undefined && plugins.size === 0) return undefined;
  return { version, runtime, plugins: plugins.size > 0 ? Object.fromEntries(plugins) : undefined };
}

/** A plugin in a subfolder has dots in its name: `cloud.widget`. */
async function pluginNames(tree: Tree, root: string): Promise<string[]> {
  const names = new Set<string>();
  const folders: string[][] = [[]];
  let count = 0;
  for (const parents of folders) {
    const entries = await tree.list(pathIn(root, parents.join('/')));
    checkFileCount((count += entries.length), root);
    for (const entry of entries.filter(({ name }) => !name.startsWith('__'))) {
      const name = PLUGIN_FILE.exec(entry.name)?.[1];
      if (entry.folder && parents.length < MAX_DEPTH) folders.push([...parents, entry.name]);
      else if (name) names.add([...parents, name].join('.'));
    }
  }
  return [...names].sort();
}
