/** From a remote origin to its snapshot. Each service loads its code only when it is met. */

import { RelnotesError } from '../../../parsers/errors.ts';
import type { LoadContext, Origin, Snapshot } from '../snapshot.ts';
import { typedUrl } from './typed-secrets.ts';

export async function loadRemote(origin: Origin, context: LoadContext): Promise<Snapshot> {
  const { type, address } = origin;
  if (context.settings.offline) {
    throw new RelnotesError('offline', `${address} cannot be fetched: Relnotes is working offline.`);
  }
  if (type === 'galaxy') return (await import('./galaxy/load-collection.ts')).loadCollection(address, context);
  if (type === 'pypi') return (await import('./pypi.ts')).loadPypi(address, context);
  if (type === 'terraform') return (await import('./terraform/load-package.ts')).loadPackage(address, context);
  return (await import('./load-url.ts')).loadUrl(urlOf(origin, context), context);
}

export function urlOf({ address }: Origin, { untrusted }: LoadContext): URL {
  return (untrusted ? undefined : typedUrl(address)) ?? new URL(address);
}
