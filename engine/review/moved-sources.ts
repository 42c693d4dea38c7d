/** The marks of a local source that names no package are filed under its path, and so stay behind when it moves. */

import { existsSync } from 'node:fs';
import type { Output } from '../api.ts';
import { storedSources } from '../library/source-store.ts';
import { isLocal } from '../sources/load.ts';
import type { ItemSource } from '../views/item.ts';
import { originIdentity } from './identity.ts';
import { readMarkFolder } from './mark-files.ts';
import { identityFolder } from './marks.ts';
import { entriesOf, storedMarks } from './source-marks.ts';
import { isCleared, type StoredMark } from './stored-mark.ts';

export function marksAtPath(home: string, address: string): StoredMark[] {
  const folder = identityFolder(home, originIdentity({ type: 'file', address }));
  return [...readMarkFolder(home, folder).values()].filter((mark) => !isCleared(mark));
}

export function markOffers(home: string, source: ItemSource): Output<'markOffers'> {
  if (!isLocal(source.origin)) return [];
  const isUnmarked = ({ id }: StoredMark): boolean => entriesOf(source).has(id) && !storedMarks(home, source).has(id);
  return storedSources(home)
    .map(({ metadata }) => metadata.origin)
    .filter((origin) => isLocal(origin) && !existsSync(origin.address))
    .map(({ address }) => ({ from: address, count: marksAtPath(home, address).filter(isUnmarked).length }))
    .filter(({ count }) => count > 0);
}
