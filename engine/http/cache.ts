/** Replies that came with an ETag. The cache only saves traffic, so no failure of it fails a request. */

import { stat } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import { readStored, removeStored, storedFiles, storedName, writeStored } from '../library/stored-file.ts';
import type { Reply } from './failures.ts';

const KEEP_MS = 30 * 24 * 3600 * 1000;
/** The headers that readers of a reply use. */
const KEPT_HEADERS = ['etag', 'content-type', 'link', 'x-next-page', 'x-terraform-get'];

const CachedReply = v.object({ headers: v.array(v.tuple([v.string(), v.string()])), body: v.string() });

const pruned = new Set<string>();

export function readCached(home: string, key: string): Pick<Reply, 'headers' | 'body'> | undefined {
  try {
    const cached = readStored(home, fileOf(home, key), CachedReply);
    return cached && { headers: new Headers(cached.headers), body: Buffer.from(cached.body, 'base64') };
  } catch {
    return undefined;
  }
}

export async function writeCached(home: string, key: string, reply: Reply): Promise<void> {
  const file = fileOf(home, key);
  const headers = KEPT_HEADERS.map((name) => [name, reply.headers.get(name)]).filter(([, value]) => value);
  try {
    await writeStored(file, { headers, body: reply.body.toString('base64') });
    await pruneOnce(path.dirname(file));
  } catch {
    // The next request goes without an ETag.
  }
}

/** Only a hash of the key is stored, as a URL may hold a secret. */
function fileOf(home: string, key: string): string {
  return path.join(home, 'cache', `${storedName(key)}.json`);
}

async function pruneOnce(folder: string): Promise<void> {
  if (pruned.has(folder)) return;
  pruned.add(folder);
  for (const file of storedFiles(folder)) {
    if (Date.now() - (await stat(file)).mtimeMs > KEEP_MS) await removeStored(file);
  }
}
