/** A collection's history, from as few of its tarballs as hold it. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import { galaxyPackage } from '../../../../parsers/galaxy-address.ts';
import type { Warning } from '../../../../parsers/model.ts';
import { compareVersions, isPrerelease, newestFirst, releaseNumbers } from '../../../../parsers/version-order.ts';
import { uniqueBy } from '../../../../parsers/grouping.ts';
import { prefetched } from '../../../http/client.ts';
import { checkpoint } from '../../../task.ts';
import { createLoadedDocuments, type LoadedDocuments } from '../../loaded-documents.ts';
import { readInventory } from '../../inventory.ts';
import { mergeSnapshots, uniqueReleases } from '../../merge-snapshots.ts';
import { emptySnapshot } from '../../new-snapshot.ts';
import { readTree } from '../../read-tree.ts';
import type { Inventory, LoadContext, Snapshot, VersionRange } from '../../snapshot.ts';
import { tarballTree } from '../../tarball.ts';
import { treeOfTexts, type Tree } from '../../tree.ts';
import { webUrl } from '../address.ts';
import { loadNamedRepository } from '../load-url.ts';
import { orProblem } from '../partial.ts';
import { hasMajorOf, rangeToLoad } from '../range.ts';
import { openCollection, type CollectionApi, type ListedVersion } from './galaxy-api.ts';
import { galaxyServers, type GalaxyServer } from './servers.ts';

interface Published extends ListedVersion {
  api: CollectionApi;
}

interface Reading {
  name: string;
  /** Newest first. */
  published: Published[];
  /** The version whose tarball is the source's own tree. */
  latest: Published;
  /** Undefined for the whole history. */
  range?: VersionRange;
  /** By version: the tarballs that are being fetched ahead of their turn. */
  downloads: Map<string, Promise<Buffer | undefined>>;
  loaded: LoadedDocuments;
  problems: Warning[];
  context: LoadContext;
}

const MAX_TARBALLS = 50;
const PARALLEL_TARBALLS = 6;

export async function loadCollection(address: string, context: LoadContext): Promise<Snapshot> {
  const ended = new AbortController();
  const signal = AbortSignal.any(context.signal ? [ended.signal, context.signal] : [ended.signal]);
  try {
    return await readCollection(address, { ...context, signal });
  } finally {
    // A tarball that was fetched ahead may not have been needed.
    ended.abort();
  }
}

/** The newest tarball is read for any range: most hold the whole history, and entries must not vary with the question. */
async function readCollection(address: string, context: LoadContext): Promise<Snapshot> {
  const { name, server } = galaxyPackage(address);
  await checkpoint(context, { message: `Listing the versions of ${name}` });
  const problems: Warning[] = [];
  const servers = await galaxyServers(context.settings, server);
  const published = await listVersions(servers, name, problems, context);
  const latest = published.find(({ version }) => !isPrerelease(version)) ?? published[0];
  if (!latest) {
    const asked = servers.map(({ url }) => url).join(' or ');
    throw new RelnotesError('not-found', `There is no collection ${name} at ${asked}.`);
  }

  const loaded = createLoadedDocuments();
  const range = rangeToLoad(context);
  const reading: Reading = { name, published, latest, range, downloads: new Map(), loaded, problems, context };
  await checkpoint(context, { message: `Fetching ${name} ${latest.version}` });
  const reads = readVersion(reading, latest);
  if (range && !context.previous) {
    for (const { api, version } of nextTarballs(reading, published)) void prefetched(api.version(version));
  }
  const own = await reads;
  const hasNotes = published.some(({ version }) => loaded.covers(version));
  const found = hasNotes ? await addOtherTarballs(reading, own) : await addRepository(reading, own);
  const releases = uniqueReleases([...found.releases, ...(context.previous?.releases ?? []), ...published]);
  const requirements = published.flatMap(({ version, requiresAnsible: constraint }) =>
    constraint ? [{ version, name: 'ansible-core', constraint }] : [],
  );
  return {
    ...found,
    name,
    releases: newestFirst(releases, ({ version }) => version),
    // What a tarball declared is not among the documents that a refresh reads again.
    requirements: uniqueRequirements([found.requirements, requirements, context.previous?.requirements]),
    upstream: undefined,
    problems: [...problems, ...found.problems],
  };
}

function uniqueRequirements(lists: Snapshot['requirements'][]): Snapshot['requirements'] {
  const all = lists.flatMap((list) => list ?? []);
  const unique = uniqueBy(all, ({ version, name }) => `${version} ${name}`);
  return unique.length > 0 ? newestFirst(unique, ({ version }) => version) : undefined;
}

export async function collectionFiles(
  address: string,
  version: string,
  context: LoadContext,
): Promise<Tree | undefined> {
  const { name, server: only } = galaxyPackage(address);
  await checkpoint(context, { message: `Fetching ${name} ${version}` });
  const servers = await galaxyServers(context.settings, only);
  const found = await askEach(servers, [], async (server) => {
    const published = await (await openCollection(server, name, context)).version(version);
    return published ? [published] : [];
  });
  const bytes = found[0]?.recent() ?? (await found[0]?.download());
  return bytes && tarballTree(bytes, `The tarball of ${name} ${version}`, context);
}

/** As in ansible-galaxy, the versions of all servers are pooled, and the first server that has one supplies it. */
async function listVersions(
  servers: GalaxyServer[],
  name: string,
  problems: Warning[],
  context: LoadContext,
): Promise<Published[]> {
  const all = await askEach(servers, problems, async (server) => {
    const api = await openCollection(server, name, context);
    return (await api.versions()).map((release) => ({ ...release, api }));
  });
  const firsts = new Map(all.toReversed().map((each) => [each.version, each]));
  return newestFirst([...firsts.values()], ({ version }) => version);
}

/** A server that fails is a problem where another has an answer. Where none has, it might have had it: that throws. */
async function askEach<Item>(
  servers: GalaxyServer[],
  problems: Warning[],
  ask: (server: GalaxyServer) => Promise<Item[]>,
): Promise<Item[]> {
  const answers = servers.map(ask);
  const settled = await Promise.allSettled(answers);
  const items = settled.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  if (items.length === 0) await Promise.all(answers);
  for (const [index, answer] of answers.entries()) await orProblem(answer, servers[index]?.url ?? '', problems);
  return items;
}

/** Goes down the versions that have no notes yet. Once a tarball adds nothing, the rest of its major is left alone. */
async function addOtherTarballs(reading: Reading, own: Snapshot): Promise<Snapshot> {
  const { name, published, range, downloads, problems, context } = reading;
  const spentMajors = new Set<number | undefined>();
  let snapshot = own;
  let count = 1;
  let limitedTo: VersionRange | undefined;
  for (const [done, release] of published.entries()) {
    const { version } = release;
    const [major] = releaseNumbers(version);
    if (!lacksNotes(reading, release) || spentMajors.has(major)) continue;
    if (!hasMajorOf(range, version)) {
      limitedTo = range;
      continue;
    }
    if (++count > MAX_TARBALLS) {
      problems.push({ message: `Only ${MAX_TARBALLS} tarballs of ${name} were read. That of ${version} was not.` });
      break;
    }
    await checkpoint(context, { message: `Fetching ${name} ${version}`, done, total: published.length });
    for (const next of nextTarballs(reading, published.slice(done))) {
      if (downloads.has(next.version) || storedVersion(context.previous, next.version)) continue;
      downloads.set(next.version, prefetched(download(name, next)));
    }
    const found = await orProblem(readVersion(reading, release), `${name} ${version}`, problems);
    if (!found?.documents.length) spentMajors.add(major);
    if (found) snapshot = mergeSnapshots(snapshot, found);
  }
  return { ...snapshot, limitedTo };
}

function lacksNotes({ latest, loaded }: Reading, { version }: Published): boolean {
  const isSuperseded = isPrerelease(version) && compareVersions(version, latest.version) < 0;
  return version !== latest.version && !isSuperseded && !loaded.covers(version);
}

/** The newest of each major that still lacks notes. */
function nextTarballs(reading: Reading, remaining: Published[]): Published[] {
  const wanted = remaining.filter((each) => hasMajorOf(reading.range, each.version) && lacksNotes(reading, each));
  return uniqueBy(wanted, ({ version }) => releaseNumbers(version)[0]).slice(0, PARALLEL_TARBALLS);
}

/** The snapshot has an inventory for each tarball that was read, which is how a refresh knows of them. */
async function readVersion(reading: Reading, release: Published): Promise<Snapshot> {
  const { name, latest, downloads, loaded, context } = reading;
  const { version } = release;
  const stored = storedVersion(context.previous, version);
  const bytes = stored ? undefined : await (downloads.get(version) ?? download(name, release));
  downloads.delete(version);
  const tree = bytes ? await tarballTree(bytes, `The tarball of ${name} ${version}`, context) : stored?.tree;
  if (!tree) return emptySnapshot(name);
  const ref = version === latest.version ? undefined : version;
  const snapshot = await readTree(tree, { name, ref, loaded, fragments: false }, { signal: context.signal });
  return { ...snapshot, inventories: [stored?.inventory ?? (await readInventory(tree, version)) ?? { version }] };
}

async function download(name: string, { api, version }: Published): Promise<Buffer | undefined> {
  const published = await api.version(version);
  if (!published) throw new RelnotesError('not-found', `The server lists ${name} ${version}, but does not have it.`);
  return published.download();
}

/** A published version never changes, so what an earlier load kept of its tarball will do. */
function storedVersion(
  previous: Snapshot | undefined,
  version: string,
): { tree: Tree; inventory: Inventory } | undefined {
  const inventory = previous?.inventories.find((each) => each.version === version);
  if (!previous || !inventory || previous.problems.some(({ file }) => file)) return undefined;
  const ref = inventory === previous.inventories[0] ? undefined : version;
  return { tree: treeOfTexts(previous.documents.filter((document) => document.ref === ref)), inventory };
}

/** Some collections keep their changelog out of the tarball, or have only their code host's release pages. */
async function addRepository({ name, published, latest, context }: Reading, own: Snapshot): Promise<Snapshot> {
  const repository = (await latest.api.version(latest.version))?.repository;
  const url = repository && webUrl(repository.trim());
  const lack = `The tarball of ${name} ${latest.version} has no changelog`;
  if (!url) throw new RelnotesError('no-versions', `${lack}, and the collection names no repository.`);
  // Anyone can publish a collection that names a private repository.
  const found = await loadNamedRepository(
    url,
    `${lack}, and its repository`,
    { ...context, untrusted: true, range: undefined },
    published,
  );
  const documents = found.documents.map((document) => ({
    ...document,
    file: `repository:${document.file}`,
    ref: `repository:${document.ref ?? ''}`,
  }));
  return mergeSnapshots(own, { ...found, documents });
}
