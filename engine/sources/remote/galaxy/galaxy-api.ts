/** One collection on one server, through the v3 API. */

import * as v from 'valibot';
import { MEGABYTE } from '../../../../parsers/limits.ts';
import { cached } from '../../../../parsers/remember.ts';
import { isSourceFailure } from '../../../failure.ts';
import { allOf, linkedUrl, type Client } from '../../../http/client.ts';
import type { HttpContext } from '../../../http/exchange.ts';
import { hasCode, TimeoutError, type Reply } from '../../../http/failures.ts';
import type { Settings } from '../../../settings.ts';
import type { Release } from '../../snapshot.ts';
import { checkArchiveSize, checkChecksum } from '../../tarball.ts';
import { Day } from '../day.ts';
import { ifThere } from '../partial.ts';
import type { GalaxyServer } from './servers.ts';

const Root = v.object({ available_versions: v.object({ v3: v.string() }) });

const Versions = v.array(
  v.object({ version: v.string(), created_at: Day, requires_ansible: v.fallback(v.nullish(v.string()), null) }),
);
const Count = v.fallback(v.nullish(v.number()), null);
const VersionPage = v.pipe(
  v.intersect([
    v.union([v.object({ data: Versions }), v.object({ results: Versions })]),
    v.object({ links: v.nullish(v.object({ next: v.nullish(v.string()) })), next: v.nullish(v.string()) }),
    v.object({ meta: v.nullish(v.object({ count: Count })), count: Count }),
  ]),
  v.transform((page) => ({
    items: 'data' in page ? page.data : page.results,
    next: page.links?.next ?? page.next,
    total: page.meta?.count ?? page.count,
  })),
);

const Detail = v.object({
  download_url: v.nullish(v.string()),
  artifact: v.nullish(v.object({ sha256: v.nullish(v.string()), size: v.nullish(v.number()) })),
  metadata: v.nullish(v.object({ repository: v.nullish(v.string()) })),
  git_url: v.nullish(v.string()),
});

export interface ListedVersion extends Release {
  requiresAnsible?: string | null;
}

export interface CollectionApi {
  /** Empty for a collection that the server does not have. */
  versions(): Promise<ListedVersion[]>;
  /** Undefined where the server has no such version. The server is asked once. */
  version(version: string): Promise<PublishedVersion | undefined>;
}

interface PublishedVersion {
  /** Free text. */
  repository?: string | null;
  /** Undefined for a version that was synced from git, and so has no tarball. */
  download(): Promise<Buffer | undefined>;
  /** The same, if a load of the notes has just fetched it. */
  recent(): Buffer | undefined;
}

/** By checksum. Impact asks for a version's files right after its notes. */
const recentTarballs = new WeakMap<Settings, Map<string, Buffer>>();
const RECENT_BYTES = 32 * MEGABYTE;

export async function openCollection(server: GalaxyServer, name: string, context: HttpContext): Promise<CollectionApi> {
  const client = await server.connect(context);
  let base = new URL(`collections/${name.replace('.', '/')}/versions/`, await v3Root(client, server.url));

  const details = new Map<string, Promise<v.InferOutput<typeof Detail> | undefined>>();
  const recent = cached(recentTarballs, context.settings, () => new Map());

  /** Galaxy redirects every path under `base`. Going straight there saves a round trip for each version. */
  function followMove({ url }: Reply): void {
    if (url.origin === base.origin && url.pathname.endsWith('/versions/')) base = new URL('.', url);
  }

  async function download(version: string, detail: v.InferOutput<typeof Detail>): Promise<Buffer | undefined> {
    if (!detail.download_url) return undefined;
    const what = `The tarball of ${name} ${version}`;
    checkArchiveSize(detail.artifact?.size ?? 0, what);
    const { body } = await client.get(linkedUrl(detail.download_url, base));
    const expected = detail.artifact?.sha256?.toLowerCase();
    checkChecksum(body, expected, what);
    if (expected) keepRecent(recent, expected, body);
    return body;
  }

  return {
    async versions() {
      const all = await ifThere(allOf(client.list(new URL('?limit=100', base), VersionPage, followMove)));
      return (
        all?.map((each) => ({
          version: each.version,
          date: each.created_at,
          requiresAnsible: each.requires_ansible,
        })) ?? []
      );
    },
    async version(version) {
      const url = new URL(`${encodeURIComponent(version)}/`, base);
      const detail = await cached(details, version, () => ifThere(client.json(url, Detail)));
      return (
        detail && {
          repository: detail.metadata?.repository || detail.git_url,
          download: () => download(version, detail),
          recent: () => recent.get(detail.artifact?.sha256?.toLowerCase() ?? ''),
        }
      );
    },
  };
}

function keepRecent(recent: Map<string, Buffer>, checksum: string, tarball: Buffer): void {
  recent.set(checksum, tarball);
  let bytes = 0;
  for (const [key, { length }] of [...recent].reverse()) if ((bytes += length) > RECENT_BYTES) recent.delete(key);
}

/** The API may be under `api/`, even where the address has that in its middle, as Artifactory's `/api/ansible/REPO`. */
async function v3Root(client: Client, url: string): Promise<URL> {
  const rootAt = async (root: string): Promise<URL> =>
    linkedUrl((await client.json(root, Root)).available_versions.v3.replace(/\/?$/, '/'), new URL(root));
  try {
    return await rootAt(url);
  } catch (error) {
    const isWrongPlace = isSourceFailure(error) && !(error instanceof TimeoutError) && !hasCode(error, 'rate-limited');
    const root = isWrongPlace && !url.endsWith('/api/') && (await ifThere(rootAt(`${url}api/`)));
    if (!root) throw error;
    return root;
  }
}
