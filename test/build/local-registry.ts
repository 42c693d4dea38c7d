import { createRequire } from 'node:module';
import path from 'node:path';
import { readJson } from '../../build/project.mjs';
import { startServer } from '../support/web-server.ts';

interface Locked {
  name?: string;
  version: string;
  integrity: string;
}

/** So that these replies do not fill npm's cache. */
const headers = { 'cache-control': 'no-store' };

/** An npm registry on loopback. It lists what package-lock.json does, and takes the tarballs from npm's own cache. */
export async function startLocalRegistry(npmScript: string) {
  const cacache = createRequire(npmScript)('cacache');
  const cache = path.join(process.env.npm_config_cache!, '_cacache');
  const { packages } = readJson('package-lock.json') as { packages: Record<string, Locked> };
  const locked = Object.entries(packages).map(([folder, entry]) => ({
    name: folder.split('node_modules/').at(-1),
    ...entry,
  }));

  function listing(name: string) {
    const versions = locked
      .filter((entry) => entry.name === name)
      .map(({ integrity, ...entry }) => {
        const tarball = `${url}/package.tgz?${new URLSearchParams({ integrity })}`;
        return [entry.version, { ...entry, dist: { integrity, tarball } }];
      });
    return { name, versions: Object.fromEntries(versions) };
  }

  const { url } = await startServer((request) => {
    const integrity = request.url.searchParams.get('integrity');
    if (!integrity) return { headers, body: listing(request.path.slice(1)) };
    return (response) =>
      cacache.get.byDigest(cache, integrity).then(
        (tarball: Buffer) => response.writeHead(200, headers).end(tarball),
        () => response.writeHead(404).end(JSON.stringify({ error: "Not in npm's cache. Run `npm ci`." })),
      );
  });
  return url;
}
