import path from 'node:path';
import { isFolder } from '../../../sources/folder-tree.ts';
import { CORE } from '../interface/layout.ts';

/**
 * Where a collection is installed beside the one in `folder`, or ansible-core beside them. Checkouts that stand side
 * by side under their full names are found too.
 */
export function folderBeside(folder: string, name: string): string | undefined {
  if (!/^\w+\.\w+$/.test(name)) return undefined;
  const collections = path.resolve(folder, '../..');
  if (name !== CORE)
    return [path.join(collections, ...name.split('.')), path.resolve(folder, '..', name)].find(isFolder);
  const core = path.resolve(collections, '../ansible');
  return isFolder(path.join(core, 'plugins/doc_fragments')) ? core : undefined;
}
