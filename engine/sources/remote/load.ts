import { createClient } from '../../http/client.ts';
import type { Inventory, LoadContext, Origin, Snapshot } from '../snapshot.ts';
import { decodePart } from './code-hosts/place.ts';

export async function loadRemote(origin: Origin, context: LoadContext): Promise<Snapshot> {
  const text = await createClient({ url: origin.address }, context).text(origin.address);
  const path = decodePart(new URL(origin.address).pathname.split('/').at(-1) ?? '');
  const documents = [{ file: path, path, role: 'changelog' as const, text }];
  return { name: path, documents, releases: [], inventories: [], problems: [] };
}

export async function loadRemoteInventory(
  _origin: Origin,
  version: string,
  context: LoadContext,
): Promise<Inventory | undefined> {
  return context.previous?.inventories.find((inventory) => inventory.version === version);
}
