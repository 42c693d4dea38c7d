/** Replies that came with an ETag. The cache only saves traffic, so no failure of it fails a request. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import type { Reply } from './failures.ts';

const KEEP_MS = 30 * 24 * 3600 * 1000;
/** The headers that readers of a reply use. */
const KEPT_HEADERS = ['etag', 'content-type', 'link', 'x-next-page', 'x-terraform-get'];

const CachedReply = v.object({ headers: v.array(v.tuple([v.string(), v.string()])), body: v.string() });

const pruned = new Set<string>();

export function readCached(home: string, key: string): Pick<Reply, 'headers' | 'body'> | undefined {
  try {
    const cached = v.parse(CachedReply, JSON.parse(readFileSync(fileOf(home, key), 'utf8')));
    return { headers: new Headers(cached.headers), body: Buffer.from(cached.body, 'base64') };
  } catch {
    return undefined;
  }
}

export async function writeCached(home: string, key: string, reply: Reply): Promise<void> {
  const file = fileOf(home, key);
  const headers = KEPT_HEADERS.map((name) => [name, reply.headers.get(name)]).filter(([, value]) => value);
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    // A file that is cut short is no JSON, and so counts as absent.
    await writeFile(file, JSON.stringify({ headers, body: reply.body.toString('base64') }));
    await pruneOnce(path.dirname(file));
  } catch {
    // The next request goes without an ETag.
  }
}

/** Only a hash of the key is stored, as a URL may hold a secret. */
function fileOf(home: string, key: string): string {
  return path.join(home, 'cache', `${createHash('sha256').update(key).digest('hex').slice(0, 16)}.json`);
}

async function pruneOnce(folder: string): Promise<void> {
  if (pruned.has(folder)) return;
  pruned.add(folder);
  for (const name of (await readdir(folder)).filter((each) => each.endsWith('.json'))) {
    const file = path.join(folder, name);
    if (Date.now() - (await stat(file)).mtimeMs > KEEP_MS) await rm(file);
  }
}
