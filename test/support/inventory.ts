import { loadFiles } from '../../engine/sources/files-at.ts';
import { readInventory } from '../../engine/sources/inventory.ts';
import type { LoadContext, Origin } from '../../engine/sources/snapshot.ts';

/** The plugins and routing among a source's files at a version. */
export async function inventoryAt(origin: Origin, version: string, context: LoadContext) {
  const tree = await loadFiles(origin, version, context);
  return tree && readInventory(tree, version);
}
