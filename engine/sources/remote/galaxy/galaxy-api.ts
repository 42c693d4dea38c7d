/** One collection on one server, through the v3 API. */

import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { allOf, linkedUrl, type Client } from '../../../http/client.ts';
import type { HttpContext } from '../../../http/exchange.ts';
import { hasCode } from '../../../http/failures.ts';
import type { Release } from '../../snapshot.ts';
import { checkArchiveSize, tarballTree } from '../../tarball.ts';
import type { Tree } from '../../tree.ts';
import { Day } from '../day.ts';
import { ifThere, NOT_SERVED } from '../partial.ts';
import type { GalaxyServer } from './servers.ts';

const Root = v.object({ available_versions: v.object({ v3: v.string() }) });

const Versions = v.array(v.object({ version: v.string(), created_at: Day }));
const VersionPage = v.pipe(
  v.intersect([
    v.union([v.object({ data: Versions }), v.object({ results: Versions })]),
    v.object({ links: v.nullish(v.object({ next: v.nullish(v.string()) })), next: v.nullish(v.string()) }),
  ]),
  v.transform((page) => ({ items: 'data' in page ? page.data : page.results, next: page.links?.next ?? page.next })),
);

const Detail = v.object({
  download_url: v.nullish(v.string()),
  artifact: v.nullish(v.object({ sha256: v.nullish(v.string()), size: v.nullish(v.number()) })),
  metadata: v.nullish(v.object({ repository: v.nullish(v.string()) })),
  git_url: v.nullish(v.string()),
});

export interface CollectionApi {
  /** Empty for a collection that the server does not have. */
  versions(): Promise<Release[]>;
  /** Undefined where the server has no such version. */
  version(version: string): Promise<PublishedVersion | undefined>;
}

interface PublishedVersion {
  /** Free text. */
  repository?: string | null;
  /** Undefined for a version that was synced from git, and so has no tarball. */
  download(): Promise<Tree | undefined>;
}

export async function openCollection(server: GalaxyServer, name: string, context: HttpContext): Promise<CollectionApi> {
  const client = await server.connect(context);
  const base = new URL(`collections/${name.replace('.', '/')}/versions/`, await v3Root(client, server.url));

  async function download(version: string, detail: v.InferOutput<typeof Detail>): Promise<Tree | undefined> {
    if (!detail.download_url) return undefined;
    const what = `The tarball of ${name} ${version}`;
    checkArchiveSize(detail.artifact?.size ?? 0, what);
    const { body } = await client.get(linkedUrl(detail.download_url, base));
    const expected = detail.artifact?.sha256?.toLowerCase();
    if (expected && createHash('sha256').update(body).digest('hex') !== expected) {
      throw new RelnotesError('unreadable', `${what} does not match its checksum, so it was not read.`);
    }
    return tarballTree(body, what, context);
  }

  return {
    async versions() {
      const all = await ifThere(allOf(client.list(new URL('?limit=100', base), VersionPage)));
      return all?.map(({ version, created_at }) => ({ version, date: created_at })) ?? [];
    },
    async version(version) {
      const detail = await ifThere(client.json(new URL(`${encodeURIComponent(version)}/`, base), Detail));
      if (!detail) return undefined;
      return { repository: detail.metadata?.repository || detail.git_url, download: () => download(version, detail) };
    },
  };
}

/** A configured address may be the site's, with the API under `api/`. */
async function v3Root(client: Client, url: string): Promise<URL> {
  const rootAt = async (root: string): Promise<URL> =>
    linkedUrl((await client.json(root, Root)).available_versions.v3.replace(/\/?$/, '/'), new URL(root));
  try {
    return await rootAt(url);
  } catch (error) {
    const root = hasCode(error, ...NOT_SERVED) && !url.includes('/api/') && (await ifThere(rootAt(`${url}api/`)));
    if (!root) throw error;
    return root;
  }
}
