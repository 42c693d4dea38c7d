/** A registry lists the versions of a provider or module. Its notes are in its repository. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import { newestFirst } from '../../../../parsers/version-order.ts';
import { checkpoint } from '../../../task.ts';
import { uniqueReleases } from '../../merge-snapshots.ts';
import type { LoadContext, Release, Snapshot } from '../../snapshot.ts';
import { webUrl } from '../address.ts';
import { loadNamedRepository, tarballSnapshot } from '../load-url.ts';
import { conventionalRepository, isPublicRegistry, registryPackage, type RegistryPackage } from './package-address.ts';
import { openPackage, type PackageApi } from './registry-api.ts';

export async function loadPackage(address: string, context: LoadContext): Promise<Snapshot> {
  const wanted = registryPackage(address);
  if (!wanted) throw new RelnotesError('usage', `${address} is not the address of a provider or module.`);
  const { host, kind, name } = wanted;

  await checkpoint(context, { message: `Listing the versions of ${name}` });
  const api = await openPackage(wanted, context);
  const versions = newestFirst(await api.versions(), (version) => version);
  if (versions.length === 0) throw new RelnotesError('not-found', `${host} has no ${kind.slice(0, -1)} ${name}.`);
  const details = await api.details();
  const published = uniqueReleases([...versions.map((version) => ({ version, date: null })), ...details.releases]);

  const snapshot = await readNotes(wanted, api, details.repository, published, context);
  return { ...snapshot, name, upstream: undefined, releases: uniqueReleases([...published, ...snapshot.releases]) };
}

/** `published` is newest first. */
async function readNotes(
  wanted: RegistryPackage,
  api: PackageApi,
  repository: string | null | undefined,
  published: Release[],
  context: LoadContext,
): Promise<Snapshot> {
  const { host, kind, name } = wanted;
  const location = repository || kind === 'providers' ? undefined : await api.location(published[0]?.version ?? '');
  if (location && /^https?:/.test(location) && !isPublicRegistry(host)) {
    // `//folder` and `archive=` are for Terraform, not for the server.
    const url = new URL(location.replace(/(?<!:)\/\/[^?]*/, '').replace(/[?&]archive=[\w.]+$/, ''));
    return tarballSnapshot(url, (await api.client.get(url)).body, context);
  }
  const gitAddress = location && !/^https?:/.test(location) ? location : undefined;
  const url = webUrl(repository || gitAddress || '') ?? conventionalRepository(wanted);
  if (!url) {
    const advice = 'Add its repository by URL instead.';
    throw new RelnotesError('no-versions', `${host} does not say where the notes of ${name} are. ${advice}`);
  }
  return loadNamedRepository(url, `The repository of ${name}`, context, published);
}
