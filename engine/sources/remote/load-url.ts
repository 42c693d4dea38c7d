/** Whatever an http(s) address leads to: a file, a tarball, or a page of a code host. */

import { posix } from 'node:path';
import { RelnotesError } from '../../../parsers/errors.ts';
import { isSourceFailure } from '../../failure.ts';
import { basicAuthorization, createClient, isWebPage, type Service } from '../../http/client.ts';
import { isGzip } from '../../http/exchange.ts';
import { hasCode, shown, type Reply } from '../../http/failures.ts';
import { decodeFile } from '../../text-file.ts';
import { isGenericName, isTarballName } from '../file-names.ts';
import { readInventory } from '../inventory.ts';
import { readManifest } from '../manifest.ts';
import { loneDocument } from '../new-snapshot.ts';
import { readTree } from '../read-tree.ts';
import type { LoadContext, Release, Snapshot } from '../snapshot.ts';
import { tarballTree } from '../tarball.ts';
import { hostOf, knownRepository, probedRepository, SELF_HOSTED_KINDS } from './code-hosts/find-repository.ts';
import { loadRepository } from './code-hosts/load-repository.ts';
import { decodePart, placeOf } from './code-hosts/place.ts';
import { hasSecretQuery } from './typed-secrets.ts';

const LOGIN_ADVICE =
  'A login typed in a URL is not stored. For a code host, set its host and token variables, such as GITLAB_HOST and GITLAB_TOKEN.';

/** `url` may hold credentials. `published` are the versions that a registry lists. */
export async function loadUrl(url: URL, context: LoadContext, published?: Release[]): Promise<Snapshot> {
  // A signed address is good only as it stands, and a tarball is no text to be read from a repository.
  const known = hasSecretQuery(url) || isTarballName(url.pathname) ? undefined : knownRepository(url, context);
  if (known) return loadRepository(known, context, published);
  try {
    return await download(url, context);
  } catch (error) {
    const repository = hasCode(error, 'not-found', 'denied') ? await probedRepository(url, context) : undefined;
    if (!repository) throw error;
    return loadRepository(repository, context, published);
  }
}

/** The repository that a package names. A failure is told as that of `what`, since the user never typed its address. */
export async function loadNamedRepository(
  url: URL,
  what: string,
  context: LoadContext,
  published: Release[],
): Promise<Snapshot> {
  try {
    return await loadUrl(url, context, published);
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    throw new RelnotesError(error.code, `${what} could not be read. ${error.message}`);
  }
}

async function download(url: URL, context: LoadContext): Promise<Snapshot> {
  context.report?.({ message: `Fetching ${shown(url)}` });
  const reply = await fetchUrl(url, context);
  if (isWebPage(reply)) throw webPageFailure(url, reply);
  // A download address may have no file name. `changelog.gz` is one text.
  const isTarball = isTarballName(url.pathname) || (isGzip(reply.body) && !/\.gz$/i.test(url.pathname));
  if (isTarball) return tarballSnapshot(url, reply.body, context);
  const file = posix.basename(decodePart(url.pathname)) || url.hostname;
  return loneDocument(nameOf(url), file, decodeFile(reply.body, shown(url)));
}

export async function tarballSnapshot(url: URL, bytes: Buffer, context: LoadContext): Promise<Snapshot> {
  const tree = await tarballTree(bytes, shown(url), context);
  const snapshot = await readTree(tree, { name: nameOf(url).replace(/\.(?:tar\.gz|tgz|tar)$/i, '') }, context);
  const version = (await readManifest(tree))?.version;
  const inventory = version && (await readInventory(tree, version));
  return inventory ? { ...snapshot, inventories: [inventory] } : snapshot;
}

/** A login in `url`, or the token of its host, goes in a header. */
export function fetchUrl(url: URL, context: LoadContext): Promise<Reply> {
  return createClient(serviceAt(url, context), context).get(shown(url) + url.search);
}

function serviceAt(url: URL, context: LoadContext): Service {
  if (url.username || url.password) {
    return { url: url.origin, authorization: basicAuthorization(decodePart(url.username), decodePart(url.password)) };
  }
  const host = hostOf(url, context);
  if (!host) return { url: url.origin, advice: LOGIN_ADVICE };
  return { url: host.api, authorization: host.authorization, advice: host.advice, isApi: true };
}

/** The repository, where the address has that shape. Else the last part of it that says whose notes these are. */
function nameOf(url: URL): string {
  const places = SELF_HOSTED_KINDS.map((kind) => placeOf(kind, url.pathname, url.searchParams));
  const path = places.find((place) => place?.view === 'file')?.project ?? decodePart(url.pathname);
  return path.split('/').findLast((part) => part && !isGenericName(part)) ?? url.hostname;
}

function webPageFailure(url: URL, reply: Reply): RelnotesError {
  const asksLogin = /sign.?in|log.?in|sso/i.test(reply.url.pathname) || /type=["']?password/i.test(String(reply.body));
  const message = asksLogin
    ? `${shown(url)} leads to a sign-in page. ${LOGIN_ADVICE}`
    : `${shown(url)} is a web page. Give the address of the raw file or its repository, or paste the page's text.`;
  return new RelnotesError('denied', message);
}
