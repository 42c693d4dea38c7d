/** A collection's history, from as few of its tarballs as hold it. */

import { RelnotesError } from '../../../../parsers/errors.ts';
import { galaxyPackage } from '../../../../parsers/galaxy-address.ts';
import type { Warning } from '../../../../parsers/model.ts';
import { compareVersions, isPrerelease, newestFirst, releaseNumbers } from '../../../../parsers/version-order.ts';
import { checkpoint } from '../../../task.ts';
import { createHoldings, type Holdings } from '../../holdings.ts';
import { readInventory } from '../../inventory.ts';
import { mergeSnapshots, uniqueReleases } from '../../merge-snapshots.ts';
import { emptySnapshot } from '../../new-snapshot.ts';
import { readTree } from '../../read-tree.ts';
import type { Inventory, LoadContext, Release, Snapshot } from '../../snapshot.ts';
import { treeOfFiles, type Tree } from '../../tree.ts';
import { webUrl } from '../address.ts';
import { loadNamedRepository } from '../load-url.ts';
import { orProblem } from '../partial.ts';
import { openCollection, type CollectionApi } from './galaxy-api.ts';
import { galaxyServers, type GalaxyServer } from './servers.ts';

interface Published extends Release {
  api: CollectionApi;
}

interface Reading {
  name: string;
  /** Newest first. */
  published: Published[];
  /** The version whose tarball is the source's own tree. */
  latest: Published;
  holdings: Holdings;
  problems: Warning[];
  context: LoadContext;
}

const MAX_TARBALLS = 50;

export async function loadCollection(address: string, context: LoadContext): Promise<Snapshot> {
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

  const holdings = createHoldings();
  const reading = { name, published, latest, holdings, problems, context };
  const own = await readVersion(reading, latest);
  const hasNotes = published.some(({ version }) => holdings.covers(version));
  const found = hasNotes ? await addOtherTarballs(reading, own) : await addRepository(reading, own);
  const releases = uniqueReleases([...found.releases, ...(context.previous?.releases ?? []), ...published]);
  return { ...found, name, releases, upstream: undefined, problems: [...problems, ...found.problems] };
}

export async function collectionInventory(
  address: string,
  version: string,
  context: LoadContext,
): Promise<Inventory | undefined> {
  const tree = await collectionFiles(address, version, context);
  return tree && readInventory(tree, version);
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
  return found[0]?.download();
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
  const { name, published, latest, holdings, problems, context } = reading;
  const spentMajors = new Set<number | undefined>();
  let snapshot = own;
  let count = 1;
  for (const [done, release] of published.entries()) {
    const { version } = release;
    const [major] = releaseNumbers(version);
    const isPassed = isPrerelease(version) && compareVersions(version, latest.version) < 0;
    if (release === latest || isPassed || holdings.covers(version) || spentMajors.has(major)) continue;
    if (++count > MAX_TARBALLS) {
      problems.push({ message: `Only ${MAX_TARBALLS} tarballs of ${name} were read. That of ${version} was not.` });
      break;
    }
    await checkpoint(context, { message: `Fetching ${name} ${version}`, done, total: published.length });
    const found = await orProblem(readVersion(reading, release), `${name} ${version}`, problems);
    if (!found?.documents.length) spentMajors.add(major);
    if (found) snapshot = mergeSnapshots(snapshot, found);
  }
  return snapshot;
}

/** The snapshot has an inventory for each tarball that was read, which is how a refresh knows of them. */
async function readVersion(reading: Reading, { version, api }: Published): Promise<Snapshot> {
  const { name, latest, holdings, context } = reading;
  const held = heldVersion(context.previous, version);
  const tree = held?.tree ?? (await downloadVersion(api, name, version));
  if (!tree) return emptySnapshot(name);
  const ref = version === latest.version ? undefined : version;
  const snapshot = await readTree(tree, { name, ref, holdings, fragments: false }, { signal: context.signal });
  return { ...snapshot, inventories: [held?.inventory ?? (await readInventory(tree, version)) ?? { version }] };
}

async function downloadVersion(api: CollectionApi, name: string, version: string): Promise<Tree | undefined> {
  const published = await api.version(version);
  if (!published) throw new RelnotesError('not-found', `The server lists ${name} ${version}, but does not have it.`);
  return published.download();
}

/** A published version never changes, so what an earlier load kept of its tarball will do. */
function heldVersion(
  previous: Snapshot | undefined,
  version: string,
): { tree: Tree; inventory: Inventory } | undefined {
  const inventory = previous?.inventories.find((each) => each.version === version);
  if (!previous || !inventory || previous.problems.some(({ file }) => file)) return undefined;
  const ref = inventory === previous.inventories[0] ? undefined : version;
  const documents = previous.documents.filter((document) => document.ref === ref);
  const read: Tree['read'] = async (file) => documents.find(({ path }) => path === file)?.text;
  return { tree: treeOfFiles(documents, read), inventory };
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
    { ...context, untrusted: true },
    published,
  );
  const documents = found.documents.map((document) => ({
    ...document,
    file: `repository:${document.file}`,
    ref: `repository:${document.ref ?? ''}`,
  }));
  return mergeSnapshots(own, { ...found, documents });
}
