/** A one-major diff of community.general, from a Galaxy on loopback that takes 150 ms over each request. */

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { create } from 'tar';
import { corpusPath } from '../support/corpus.ts';
import { writeFiles } from '../support/folders.ts';
import { startNode } from '../support/processes.ts';
import { realAnsible } from '../support/real-tools.ts';
import { check, faster, medians, type Bench } from './measure.ts';

const LATENCY_MS = 150;
const PAGE_SIZE = 100;
/** The corpus has no older branch, so earlier majors get its notes under their own numbers. */
const OLDEST_BRANCH = 8;
const MAJORS = Array.from({ length: 12 }, (_, index) => index + 1);

export async function* galaxy(bench: Bench) {
  const server = await startGalaxy(bench);
  /** Gives the paths that it asked for, in order. */
  async function relnotes(bin: string, args: string[], prints: RegExp) {
    const home = bench.folder();
    const env = { PATH: process.env.PATH, HOME: home, RELNOTES_HOME: home, ANSIBLE_GALAXY_SERVER: server.url };
    server.requests.length = 0;
    const { stdout, stderr } = await startNode([bin, ...args], { cwd: home, env }).finished;
    check(prints.test(stdout), `${args.join(' ')} did not print ${prints}: ${stderr}`);
    return [...server.requests];
  }
  const diff = (bin: string) => relnotes(bin, ['diff', 'community.general', '11.0.0', '12.0.0'], /Removed \(/);
  const inRow = (paths: string[]) => async () => {
    for (const each of paths) await (await fetch(server.url + each, { redirect: 'manual' })).arrayBuffer();
  };

  try {
    const own = await diff(bench.bin);
    const whole = await relnotes(bench.bin, ['add', 'community.general'], /versions/);
    const taken = await medians({ ours: () => diff(bench.bin), own: inRow(own), whole: inRow(whole) }, 3, 0);
    const work = `A one-major \`diff\` from Galaxy, ${own.length} requests`;
    yield faster(work, taken.ours, 'the same requests in a row', taken.own);
    yield faster(work, taken.ours, `the ${whole.length} of the whole history in a row`, taken.whole);

    const earlier = process.env.RELNOTES_EARLIER_BIN;
    if (!earlier) return;
    const { length } = await diff(earlier);
    const both = await medians({ ours: () => diff(bench.bin), earlier: () => diff(earlier) }, 3, 0);
    yield faster(work, both.ours, `the earlier release, ${length} requests,`, both.earlier, 4);
  } finally {
    server.close();
  }
}

/** The newest release of a major, with the plugins of 12.4.0 to give it its real size. */
function release(folder: string, clone: string, major: number) {
  const branch = Math.max(major, OLDEST_BRANCH);
  const show = (file: string) =>
    execFileSync('git', ['show', `stable-${branch}:${file}`], {
      cwd: clone,
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    }).replace(/(?<![\d.])[78](?=\.\d+\.\d+)/g, (number) => String(Number(number) + major - branch));
  const notes = show('CHANGELOG.rst');
  const versions = [...notes.matchAll(/^v(\d\S+)$/gm)].map(([, version]) => version!);
  writeFiles(folder, {
    'MANIFEST.json': JSON.stringify({
      collection_info: { namespace: 'community', name: 'general', version: versions[0] },
    }),
    'CHANGELOG.rst': notes,
    'changelogs/changelog.yaml': show('changelogs/changelog.yaml'),
  });
  const file = path.join(folder, 'release.tar.gz');
  create({ sync: true, gzip: true, cwd: folder, file }, ['MANIFEST.json', 'CHANGELOG.rst', 'changelogs', 'plugins']);
  const bytes = readFileSync(file);
  return { versions, bytes, sha256: createHash('sha256').update(bytes).digest('hex') };
}

/** Like the real one, it redirects each request about a collection, and each download. */
async function startGalaxy(bench: Bench) {
  const [clone, folder] = [bench.folder(), bench.folder()];
  execFileSync('git', ['clone', '--quiet', '--bare', corpusPath('community.general.bundle'), clone]);
  const plugins = path.join(realAnsible(13).collection('community.general'), 'plugins');
  cpSync(plugins, path.join(folder, 'plugins'), { recursive: true, filter: (file) => !file.endsWith('__pycache__') });
  const releases = MAJORS.map((major) => release(folder, clone, major));
  const versions = releases.flatMap((each) => each.versions);

  /** A string is where to redirect to. */
  function answer({ pathname, search, searchParams }: URL): string | object | undefined {
    const [, route, rest = ''] = /^\/(api\/v3\/collections|index|download|storage)\/(.*)/.exec(pathname) ?? [];
    if (pathname === '/api/') return { available_versions: { v3: 'v3/' } };
    if (route === 'download') return `/storage/${rest}`;
    if (route === 'storage') return releases[Number(rest) - 1]?.bytes;
    if (route !== 'index') return route && `/index/${rest}${search}`;
    const version = /versions\/(.+)\/$/.exec(rest)?.[1];
    if (version) {
      const major = parseInt(version);
      const { bytes, sha256 } = releases[major - 1]!;
      return { version, download_url: `/download/${major}`, artifact: { sha256, size: bytes.length }, metadata: {} };
    }
    const start = Number(searchParams.get('offset'));
    const end = start + PAGE_SIZE;
    return {
      meta: { count: versions.length },
      links: { next: end < versions.length ? `${pathname}?limit=${PAGE_SIZE}&offset=${end}` : null },
      data: versions.slice(start, end).map((each) => ({ version: each, created_at: '2024-01-01T00:00:00Z' })),
    };
  }

  const requests: string[] = [];
  const server = http.createServer(async ({ url = '' }, response) => {
    requests.push(url);
    await setTimeout(LATENCY_MS);
    const found = answer(new URL(url, 'http://127.0.0.1'));
    if (typeof found === 'string') response.writeHead(302, { location: found }).end();
    else if (found instanceof Buffer) response.end(found);
    else response.writeHead(found ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(found ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
