/** What Relnotes asks of a code host, and the pieces that the hosts' APIs have in common. */

import * as v from 'valibot';
import { RelnotesError } from '../../../../parsers/errors.ts';
import type { Client, Page } from '../../../http/client.ts';
import type { TreeEntry } from '../../tree.ts';
import type { CodeHost } from './hosts.ts';

export const DEFAULT_BRANCH = 'HEAD';

export interface HostRelease {
  tag: string;
  notes?: string | null;
  date: string | null;
}

/** `list` and `read` throw `not-found` where there is no such repository, ref or path. */
export interface RepositoryApi {
  list(ref: string, folder: string): Promise<TreeEntry[]>;
  read(ref: string, file: string): Promise<string>;
  /** The URL of a gzipped tar of the ref, with one folder around it all. */
  archiveUrl(ref: string): string;
  branches(): AsyncIterable<{ name: string }>;
  /** The most recent first. Absent where the host has no such feature. */
  releases?(): AsyncIterable<HostRelease>;
}

export type OpenRepository = (host: CodeHost, project: string, client: Client) => RepositoryApi;

export const Named = v.object({ name: v.string() });

/** A page that is a bare array, with the way to the next one in its headers. */
export function pageOf<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Page<Item>> {
  return v.pipe(
    v.array(item),
    v.transform((items) => ({ items })),
  );
}

/** A path for use in a URL. With `..` in it, a request and its token could be steered to another repository. */
export function encodePath(path: string): string {
  const parts = path.split('/');
  if (parts.includes('..')) {
    throw new RelnotesError('unreadable', `${path} is not a path inside the repository.`);
  }
  return parts.map(encodeURIComponent).join('/');
}

/** The query for `parameters` at a ref. Not every host knows the default branch by a name. */
export function atRef(ref: string, parameters: Record<string, string> = {}, refParameter = 'ref'): string {
  const query = new URLSearchParams(parameters);
  if (ref !== DEFAULT_BRANCH) query.set(refParameter, ref);
  return query.size > 0 ? `?${query}` : '';
}
