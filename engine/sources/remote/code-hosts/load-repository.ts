/** Loads what an address in a repository points at: a file, a folder, a ref or the releases. */

import { posix } from 'node:path';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { isGenericName } from '../../file-names.ts';
import { loneDocument } from '../../new-snapshot.ts';
import type { LoadContext, Release, Snapshot } from '../../snapshot.ts';
import { ifThere } from '../partial.ts';
import { rangeToLoad } from '../range.ts';
import { readReleases } from './host-releases.ts';
import { DEFAULT_BRANCH } from './repository-api.ts';
import type { Repository } from './repository.ts';
import { readWholeHistory } from './whole-history.ts';

interface Location {
  ref: string;
  path: string;
}

const MAX_REF_PARTS = 5;

/** `published` are the versions that a registry lists. */
export async function loadRepository(
  repository: Repository,
  context: Omit<LoadContext, 'settings'>,
  published?: Release[],
): Promise<Snapshot> {
  const { view, project } = repository.place;
  context.report?.({ message: `Reading ${project}` });
  const releases = view === 'releases' ? await releasesAlone(repository) : undefined;
  if (releases) return releases;

  const location = await findFolder(repository);
  if (!location) return loadFile(repository);
  const { ref, path: folder } = location;
  const name = folder.split('/').findLast((part) => !isGenericName(part)) || nameOf(repository);
  const snapshot = await ifThere(
    readWholeHistory(repository, { name, ref, folder, published, range: rangeToLoad(context) }, context),
  );
  if (snapshot) return snapshot;
  // A project may hide its code, and still publish releases.
  const lastResort = view === 'tree' && ref === DEFAULT_BRANCH ? await releasesAlone(repository) : undefined;
  if (!lastResort) throw notFound(repository);
  return lastResort;
}

async function releasesAlone(repository: Repository): Promise<Snapshot | undefined> {
  const snapshot = await ifThere(readReleases(repository, nameOf(repository)));
  return snapshot?.documents.length ? snapshot : undefined;
}

async function loadFile(repository: Repository): Promise<Snapshot> {
  for (const { ref, path } of locations(repository)) {
    const text = path ? await ifThere(repository.read(ref, path)) : undefined;
    if (text === undefined) continue;
    return { ...loneDocument(nameOf(repository), posix.basename(path), text), upstream: addressOf(repository) };
  }
  throw notFound(repository);
}

/** Undefined where the address names no folder. */
export async function findFolder(repository: Repository): Promise<Location | undefined> {
  if (repository.place.view === 'file') return undefined;
  const [first, ...others] = locations(repository);
  if (!first || others.length === 0) return first ?? { ref: DEFAULT_BRANCH, path: '' };
  for (const { ref, path } of [first, ...others]) {
    if ((await ifThere(repository.tree(ref).list(path)))?.length) return { ref, path };
  }
  return undefined;
}

/** Each way of reading the address as a ref and a path. */
function locations({ place: { rest } }: Repository): Location[] {
  return rest
    .slice(0, MAX_REF_PARTS)
    .map((_, index) => ({ ref: rest.slice(0, index + 1).join('/'), path: rest.slice(index + 1).join('/') }));
}

/** A provider goes by its registry name, as it does in the projects that use it. */
function nameOf({ place: { project } }: Repository): string {
  const provider = /([^/]+\/)terraform-provider-([^/]+)$/.exec(project);
  return provider ? provider.slice(1).join('').toLowerCase() : posix.basename(project);
}

function addressOf({ host, place: { project } }: Repository): string {
  return host.kind === 'bitbucket-server' ? `${host.web}/scm/${project}.git` : `${host.web}/${project}`;
}

function notFound(repository: Repository): RelnotesError {
  const { place, host } = repository;
  const what = place.rest.length > 0 ? `${place.rest.join('/')} in ${addressOf(repository)}` : addressOf(repository);
  return new RelnotesError('not-found', `${what} was not found, or is private. ${host.advice}`);
}
