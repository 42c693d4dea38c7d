/** A registry lists the versions of a provider or module. Its notes are in its repository. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import { newestFirst } from '../../../../parsers/version-order.ts';
import { shown } from '../../../http/failures.ts';
import { checkpoint } from '../../../task.ts';
import { uniqueReleases } from '../../merge-snapshots.ts';
import type { LoadContext, Release, Snapshot } from '../../snapshot.ts';
import { tarballTree } from '../../tarball.ts';
import { subtree, type Tree } from '../../tree.ts';
import { webUrl } from '../address.ts';
import { knownRepository, probedRepository } from '../code-hosts/find-repository.ts';
import { taggedFiles } from '../code-hosts/tagged-files.ts';
import { loadNamedRepository, tarballSnapshot } from '../load-url.ts';
import { ifThere } from '../partial.ts';
import { conventionalRepository, isPublicRegistry, registryPackage, type RegistryPackage } from './package-address.ts';
import { openPackage, type PackageApi } from './registry-api.ts';

export async function loadPackage(address: string, context: LoadContext): Promise<Snapshot> {
  const wanted = packageAt(address);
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

/** A module as Terraform would download it, and a provider's repository at the tag of `version`. */
export async function packageFiles(address: string, version: string, context: LoadContext): Promise<Tree | undefined> {
  const wanted = packageAt(address);
  await checkpoint(context, { message: `Fetching ${wanted.name} ${version}` });
  const api = await openPackage(wanted, context);
  const location = wanted.kind === 'modules' ? await ifThere(api.location(version)) : undefined;
  const { archive, git, ref, folder } = moduleLocation(location, wanted.host);
  if (archive) return subtree(await tarballTree((await api.client.get(archive)).body, shown(archive), context), folder);
  const url = webUrl(git || (await api.details()).repository || '') ?? conventionalRepository(wanted);
  const repository = url && (knownRepository(url, context) ?? (await probedRepository(url, context)));
  const tree = repository && (await taggedFiles(repository, version, context, ref));
  return tree && subtree(tree, folder);
}

function packageAt(address: string): RegistryPackage {
  const wanted = registryPackage(address);
  if (!wanted) throw new RelnotesError('usage', `${address} is not the address of a provider or module.`);
  return wanted;
}

interface ModuleLocation {
  archive?: URL;
  git?: string;
  ref?: string;
  folder: string;
}

/** `//folder`, `ref=` and `archive=` are for Terraform, not for the server. `//*` is the one folder around an archive. */
function moduleLocation(location: string | undefined, host: string): ModuleLocation {
  if (!location) return { folder: '' };
  const subfolder = /(?<!:)\/\/([^?]*)/;
  const folder = subfolder.exec(location.split('?')[0] ?? '')?.[1]?.replace(/^\*\/?|\/$/g, '') ?? '';
  if (!/^https?:/.test(location)) {
    return { git: location, ref: new URLSearchParams(location.split('?')[1]).get('ref') ?? undefined, folder };
  }
  const archive = location
    .replace(/^[^?]*/, (start) => start.replace(subfolder, ''))
    .replace(/[?&]archive=[\w.]+$/, '');
  return { archive: isPublicRegistry(host) || !URL.canParse(archive) ? undefined : new URL(archive), folder };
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
  const { archive, git } = moduleLocation(location, host);
  if (archive) return tarballSnapshot(archive, (await api.client.get(archive)).body, context);
  const url = webUrl(repository || git || '') ?? conventionalRepository(wanted);
  if (!url) {
    const advice = 'Add its repository by URL instead.';
    throw new RelnotesError('no-versions', `${host} does not say where the notes of ${name} are. ${advice}`);
  }
  return loadNamedRepository(url, `The repository of ${name}`, context, published);
}
