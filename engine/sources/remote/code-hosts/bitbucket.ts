/** Bitbucket Cloud and Bitbucket Data Center, which share little but the name. Neither has releases. */

import { posix } from 'node:path';
import * as v from 'valibot';
import { allOf, type Page } from '../../../http/client.ts';
import { atRef, encodePath, Named, type OpenRepository } from './repository-api.ts';

const CloudEntry = v.object({ path: v.string(), type: v.string() });
const CloudBranch = v.object({ target: v.object({ hash: v.string() }) });

const ServerEntry = v.object({ path: Named, type: v.string(), contentId: v.optional(v.string()) });
const ServerBranch = v.object({ displayId: v.string() });

export const openBitbucket: OpenRepository = (host, project, client) => {
  const base = `${host.api}/repositories/${encodePath(project)}`;
  const hashes = new Map<string, string>();

  /** The API cannot tell a branch with a slash from the path after it, even encoded. */
  async function source(ref: string, path: string): Promise<string> {
    if (ref.includes('/') && !hashes.has(ref)) {
      hashes.set(ref, (await client.json(`${base}/refs/branches/${encodePath(ref)}`, CloudBranch)).target.hash);
    }
    return `${base}/src/${encodePath(`${hashes.get(ref) ?? ref}/${path}`)}`;
  }

  return {
    async list(ref, folder) {
      const entries = client.list(`${await source(ref, folder && `${folder}/`)}?pagelen=100`, cloudPage(CloudEntry));
      return (await allOf(entries)).map(({ path, type }) => ({
        name: posix.basename(path),
        folder: type === 'commit_directory',
      }));
    },
    read: async (ref, file) => client.text(await source(ref, file)),
    archiveUrl: (ref) => `${host.web}/${encodePath(`${project}/get/${ref}`)}.tar.gz`,
    branches: () => client.list(`${base}/refs/branches?pagelen=100`, cloudPage(Named)),
  };
};

export const openBitbucketServer: OpenRepository = (host, project, client) => {
  const base = `${host.api}/projects/${encodePath(project).replace('/', '/repos/')}`;
  return {
    async list(ref, folder) {
      const url = `${base}/browse/${encodePath(folder)}${atRef(ref, { limit: '1000' }, 'at')}`;
      const Folder = v.pipe(
        v.object({ children: serverPage(ServerEntry, url) }),
        v.transform(({ children }) => children),
      );
      return (await allOf(client.list(url, Folder))).map(({ path, type, contentId }) => ({
        name: path.name,
        folder: type === 'DIRECTORY',
        id: contentId,
      }));
    },

    read: (ref, file) => client.text(`${base}/raw/${encodePath(file)}${atRef(ref, {}, 'at')}`),

    archiveUrl: (ref) => `${base}/archive${atRef(ref, { format: 'tgz', prefix: 'files/' }, 'at')}`,

    async *branches() {
      const url = `${base}/branches?limit=1000`;
      for await (const { displayId } of client.list(url, serverPage(ServerBranch, url))) yield { name: displayId };
    },
  };
};

function cloudPage<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Page<Item>> {
  return v.pipe(
    v.object({ values: v.array(item), next: v.nullish(v.string()) }),
    v.transform(({ values, next }) => ({ items: values, next })),
  );
}

function serverPage<Item>(item: v.GenericSchema<unknown, Item>, url: string): v.GenericSchema<unknown, Page<Item>> {
  return v.pipe(
    v.object({ values: v.array(item), nextPageStart: v.nullish(v.number()) }),
    v.transform(({ values, nextPageStart }) => ({
      items: values,
      next: nextPageStart ? `${url}&start=${nextPageStart}` : null,
    })),
  );
}
