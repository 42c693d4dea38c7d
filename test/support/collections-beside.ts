import { folderBeside } from '../../engine/ecosystems/ansible/collection/folder-beside.ts';
import { folderTree } from '../../engine/sources/folder-tree.ts';

/** The files of the collections that are installed beside this one. */
export function filesBeside(folder: string) {
  return async (name: string) => {
    const place = folderBeside(folder, name);
    return place === undefined ? undefined : folderTree(place);
  };
}
