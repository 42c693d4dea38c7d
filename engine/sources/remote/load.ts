/** From a remote origin to its snapshot. Each service loads its code only when it is met. */

import { RelnotesError } from '../../../parsers/errors.ts';
import type { Inventory, LoadContext, Origin, Snapshot } from '../snapshot.ts';
import { typedUrl } from './typed-secrets.ts';

export async function loadRemote(origin: Origin, context: LoadContext): Promise<Snapshot> {
  const { type, address } = origin;
  if (context.settings.offline) {
    throw new RelnotesError('offline', `${address} cannot be fetched: Relnotes is working offline.`);
  }
  if (type === 'galaxy') return (await import('./galaxy/load-collection.ts')).loadCollection(address, context);
  if (type === 'terraform') return (await import('./terraform/load-package.ts')).loadPackage(address, context);
  return (await import('./load-url.ts')).loadUrl(urlOf(origin, context), context);
}

/** Undefined where the origin has no such version, or is not of a kind that can tell. */
export async function loadRemoteInventory(
  origin: Origin,
  version: string,
  context: LoadContext,
): Promise<Inventory | undefined> {
  if (origin.type === 'terraform') return undefined;
  if (origin.type === 'galaxy') {
    return (await import('./galaxy/load-collection.ts')).collectionInventory(origin.address, version, context);
  }
  const repository = (await import('./code-hosts/find-repository.ts')).knownRepository(urlOf(origin, context), context);
  return repository && (await import('./code-hosts/load-repository.ts')).taggedInventory(repository, version);
}

export function urlOf({ address }: Origin, { untrusted }: LoadContext): URL {
  return (untrusted ? undefined : typedUrl(address)) ?? new URL(address);
}
