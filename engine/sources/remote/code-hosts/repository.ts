/** One repository on a code host, and its refs as trees. */

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { LIMITS } from '../../../../parsers/limits.ts';
import { cached } from '../../../../parsers/remember.ts';
import { createClient } from '../../../http/client.ts';
import type { LoadContext } from '../../snapshot.ts';
import { tarballTree } from '../../tarball.ts';
import { treeOfFiles, type Tree, type TreeEntry } from '../../tree.ts';
import { ifThere } from '../partial.ts';
import { openBitbucket, openBitbucketServer } from './bitbucket.ts';
import { openGitea, openGithub } from './github.ts';
import { openGitlab } from './gitlab.ts';
import type { CodeHost } from './hosts.ts';
import type { HostKind, Place } from './place.ts';
import type { OpenRepository, RepositoryApi } from './repository-api.ts';

const OPENERS: Record<HostKind, OpenRepository> = {
  github: openGithub,
  gitlab: openGitlab,
  gitea: openGitea,
  bitbucket: openBitbucket,
  'bitbucket-server': openBitbucketServer,
};

/** A host serves a symbolic link as the text of its target. */
const LINK_TARGET = /^[\w./-]{1,200}\.[a-z]{2,8}$/;

export interface Repository extends Pick<RepositoryApi, 'read' | 'branches' | 'releases'> {
  host: CodeHost;
  place: Place;
  /** Listing its root throws `not-found` where there is no such ref. */
  tree(ref: string): Tree;
  /** Takes these files to be there, and so spends no call on a listing. */
  assumedTree(ref: string, files: string[]): Tree;
  /** All the files of a ref, in one download. */
  archive(ref: string): Promise<Tree>;
}

export function openRepository(host: CodeHost, place: Place, context: LoadContext): Repository {
  const { authorization, advice } = host;
  const client = createClient({ url: host.api, authorization, advice, isApi: true }, context);
  const api = OPENERS[host.kind](host, place.project, client);
  const stored = new Map(context.previous?.documents.map(({ text }) => [blobId(text), text]));
  const listings = new Map<string, Promise<TreeEntry[]>>();

  const texts = new Map<string, Promise<string>>();

  /** Asks the host once, so that a file can be fetched ahead of its turn. */
  function read(ref: string, file: string): Promise<string> {
    return cached(texts, `${ref}:${file}`, () => readThroughLink(ref, file));
  }

  async function readThroughLink(ref: string, file: string): Promise<string> {
    const text = await api.read(ref, file);
    return LINK_TARGET.test(text) ? api.read(ref, posix.join(posix.dirname(file), text)) : text;
  }

  /** Asks the host only about folders that are known to be there, and only once. */
  async function list(ref: string, folder: string): Promise<TreeEntry[]> {
    if (folder.split('/').length > LIMITS.nesting || (folder && !(await entryAt(ref, folder))?.folder)) return [];
    return cached(listings, `${ref}:${folder}`, () => api.list(ref, folder));
  }

  async function entryAt(ref: string, path: string): Promise<TreeEntry | undefined> {
    const { dir, base } = posix.parse(path);
    return (await list(ref, dir)).find(({ name }) => name === base);
  }

  async function readListed(ref: string, file: string): Promise<string | undefined> {
    const entry = await entryAt(ref, file);
    if (!entry || entry.folder) return undefined;
    return stored.get(entry.id ?? '') ?? read(ref, file);
  }

  return {
    host,
    place,
    branches: api.branches,
    releases: api.releases,
    read,
    tree: (ref) => ({ list: (folder) => list(ref, folder), read: (file) => readListed(ref, file) }),
    archive: async (ref) =>
      tarballTree((await client.get(api.archiveUrl(ref))).body, `${place.project} ${ref}`, context),
    assumedTree: (ref, files) =>
      treeOfFiles(
        files.map((path) => ({ path })),
        (file) => ifThere(read(ref, file)),
      ),
  };
}

function blobId(text: string): string {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}
