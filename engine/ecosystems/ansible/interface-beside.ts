import path from 'node:path';
import { folderTree, isFolder } from '../../sources/folder-tree.ts';
import type { FilesOf } from './interface-fragments.ts';
import { CORE } from './interface-layout.ts';

/**
 * Finds the collections that are installed beside the one in `folder`, and ansible-core beside them. Checkouts that
 * stand side by side under their full names are found too.
 */
export function filesBeside(folder: string): FilesOf {
  const collections = path.resolve(folder, '../..');
  return async (name) => {
    if (!/^\w+\.\w+$/.test(name)) return undefined;
    const places =
      name === CORE
        ? [path.resolve(collections, '../ansible')].filter((place) =>
            isFolder(path.join(place, 'plugins/doc_fragments')),
          )
        : [path.join(collections, ...name.split('.')), path.resolve(folder, '..', name)];
    const place = places.find(isFolder);
    return place === undefined ? undefined : folderTree(place);
  };
}
