/** A Galaxy v3 server. Its downloads redirect to a second server that, like S3, refuses an Authorization header. */

import { createHash } from 'node:crypto';
import { create } from 'tar';
import { tempFolder, type Files } from './folders.ts';
import { redirect, startServer, type Answer } from './web-server.ts';

export interface FakeVersion {
  /** The tarball's content. MANIFEST.json is added. Null for a version that was synced from git and has no tarball. */
  files: Files | null;
  date?: string;
  repository?: string;
}

/** By name, then version. Later changes to the object are served too. */
type Collections = Record<string, Record<string, FakeVersion>>;

const INDEX = '/api/v3/plugin/ansible/content/published/collections/index/';

export function tarball(files: Files) {
  const chunks: Buffer[] = [];
  const pack = create({ sync: true, gzip: true, cwd: tempFolder(files) }, Object.keys(files));
  pack.on('data', (chunk) => chunks.push(chunk));
  return Buffer.concat(chunks);
}

/** `env` points Relnotes at it. With `authorization`, every request must carry that header. */
export async function startGalaxy(collections: Collections, { authorization = '', pageSize = 100 } = {}) {
  const tarballs = new Map<string, Buffer>();
  const storage = await startServer(({ path, headers }) =>
    headers.authorization ? { status: 400 } : { body: tarballs.get(path.slice(1)) },
  );

  function versionList(name: string, url: URL): Answer {
    const all = Object.entries(collections[name] ?? {});
    const limit = Math.min(Number(url.searchParams.get('limit') ?? 10), pageSize);
    const offset = Number(url.searchParams.get('offset'));
    const next = offset + limit < all.length ? `${url.pathname}?limit=${limit}&offset=${offset + limit}` : null;
    const data = all
      .slice(offset, offset + limit)
      .map(([version, { date = '2024-01-01' }]) => ({ version, created_at: `${date}T12:00:00.000000Z` }));
    return { body: { meta: { count: all.length }, links: { next }, data } };
  }

  function versionDetail(fullName: string, version: string): Answer | undefined {
    const found = collections[fullName]?.[version];
    if (!found) return undefined;
    const { files, repository = null } = found;
    const detail = { version, metadata: { repository }, download_url: null, artifact: null };
    if (!files) return { body: detail };

    const [namespace, name] = fullName.split('.');
    const filename = `${namespace}-${name}-${version}.tar.gz`;
    const manifest = JSON.stringify({ collection_info: { namespace, name, version, repository } });
    const bytes = tarballs.get(filename) ?? tarball({ 'MANIFEST.json': manifest, ...files });
    tarballs.set(filename, bytes);
    const artifact = { filename, size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
    return { body: { ...detail, artifact, download_url: `/api/v3/collections/artifacts/${filename}` } };
  }

  const server = await startServer(({ url, path, headers }) => {
    if (authorization && headers.authorization !== authorization) return { status: 401 };
    if (path === '/api/') return { body: { available_versions: { v3: 'v3/' } } };
    const [, artifact] = path.split('/api/v3/collections/artifacts/');
    if (artifact) return redirect(`${storage.url}/${artifact}?X-Amz-Signature=signed`);
    const [, moved] = path.split('/api/v3/collections/');
    if (moved) return redirect(INDEX + moved + url.search);
    const [, namespace, name, version] = /^(\w+)\/(\w+)\/versions\/(?:(.+)\/)?$/.exec(path.replace(INDEX, '')) ?? [];
    if (!name) return undefined;
    return version ? versionDetail(`${namespace}.${name}`, version) : versionList(`${namespace}.${name}`, url);
  });

  return {
    ...server,
    storage,
    env: { ANSIBLE_GALAXY_SERVER: server.url },
    /** The file names of the tarballs fetched so far. */
    downloads: () => storage.requests.map(({ path }) => path.slice(1)),
  };
}
