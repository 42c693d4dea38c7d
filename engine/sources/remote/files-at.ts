/** A remote source's files at one version. */

import { shown } from '../../http/failures.ts';
import { isTarballName } from '../file-names.ts';
import { isSameVersion, releasedVersion } from '../own-version.ts';
import type { LoadContext, Origin } from '../snapshot.ts';
import { tarballTree } from '../tarball.ts';
import type { Tree } from '../tree.ts';
import { knownRepository, probedRepository } from './code-hosts/find-repository.ts';
import { TEXT_FILE } from './code-hosts/place.ts';
import { taggedFiles } from './code-hosts/tagged-files.ts';
import { fetchUrl } from './load-url.ts';
import { urlOf } from './load.ts';

export async function remoteFiles(origin: Origin, version: string, context: LoadContext): Promise<Tree | undefined> {
  const { type, address } = origin;
  if (type === 'galaxy')
    return (await import('./galaxy/load-collection.ts')).collectionFiles(address, version, context);
  if (type === 'pypi') return (await import('./pypi.ts')).pypiFiles(address, version, context);
  if (type === 'terraform')
    return (await import('./terraform/load-package.ts')).packageFiles(address, version, context);

  const url = urlOf(origin, context);
  if (isTarballName(url.pathname)) {
    const { body } = await fetchUrl(url, context);
    const tree = await tarballTree(body, shown(url), context);
    return isSameVersion(await releasedVersion(tree), version) ? tree : undefined;
  }
  if (type === 'url' && TEXT_FILE.test(url.pathname)) return undefined;
  const repository = knownRepository(url, context) ?? (await probedRepository(url, context));
  return repository && taggedFiles(repository, version, context);
}
