/** GitHub, and Gitea and Forgejo, whose API follows it. */

import * as v from 'valibot';
import { cached } from '../../../../parsers/remember.ts';
import { allOf, type Client } from '../../../http/client.ts';
import { treeOfFiles, type Tree, type TreeEntry } from '../../tree.ts';
import { Day } from '../day.ts';
import { atRef, encodePath, Named, pageOf, type HostRelease, type OpenRepository } from './repository-api.ts';

const WholeTree = v.object({
  tree: v.array(v.object({ path: v.string(), type: v.string(), sha: v.string() })),
  truncated: v.optional(v.boolean()),
});

const Contents = pageOf(v.object({ name: v.string(), type: v.string(), sha: v.string() }));

const Refs = pageOf(v.object({ ref: v.string() }));

const Releases = pageOf(
  v.object({ tag_name: v.string(), body: v.nullish(v.string()), draft: v.optional(v.boolean()), published_at: Day }),
);

export const openGithub: OpenRepository = (host, project, client) => {
  const base = `${host.api}/repos/${encodePath(project)}`;
  const trees = new Map<string, Promise<Tree | undefined>>();

  /** One call lists every folder. Undefined for a repository that is too large for that. */
  async function wholeTree(ref: string): Promise<Tree | undefined> {
    const { tree, truncated } = await client.json(`${base}/git/trees/${encodePath(ref)}?recursive=1`, WholeTree);
    const files = tree.filter(({ type }) => type === 'blob').map(({ path, sha }) => ({ path, id: sha }));
    return truncated ? undefined : treeOfFiles(files);
  }

  return {
    async list(ref, folder) {
      return (await cached(trees, ref, () => wholeTree(ref)))?.list(folder) ?? listContents(client, base, ref, folder);
    },

    read(ref, file) {
      if (host.raw && !host.authorization) return client.text(`${host.raw}/${encodePath(`${project}/${ref}/${file}`)}`);
      const accept = 'application/vnd.github.raw+json';
      return client.text(`${base}/contents/${encodePath(file)}${atRef(ref)}`, { accept });
    },

    archiveUrl: (ref) => `${base}/tarball/${encodePath(ref)}`,

    // `/branches` would take a call for every hundred.
    async *branches() {
      for await (const { ref } of client.list(`${base}/git/matching-refs/heads/`, Refs)) {
        yield { name: ref.replace(/^refs\/heads\//, '') };
      }
    },

    releases: () => listReleases(client, `${base}/releases?per_page=100`),
  };
};

export const openGitea: OpenRepository = (host, project, client) => {
  const base = `${host.api}/repos/${encodePath(project)}`;
  return {
    list: (ref, folder) => listContents(client, base, ref, folder),
    read: (ref, file) => client.text(`${base}/raw/${encodePath(file)}${atRef(ref)}`),
    archiveUrl: (ref) => `${base}/archive/${encodePath(ref)}.tar.gz`,
    branches: () => client.list(`${base}/branches?limit=50`, pageOf(Named)),
    releases: () => listReleases(client, `${base}/releases?limit=50`),
  };
};

async function listContents(client: Client, base: string, ref: string, folder: string): Promise<TreeEntry[]> {
  const url = `${base}/contents${folder && `/${encodePath(folder)}`}${atRef(ref)}`;
  return (await allOf(client.list(url, Contents))).map(({ name, type, sha }) => ({
    name,
    folder: type === 'dir',
    id: sha,
  }));
}

async function* listReleases(client: Client, url: string): AsyncGenerator<HostRelease> {
  for await (const release of client.list(url, Releases)) {
    if (!release.draft) yield { tag: release.tag_name, notes: release.body, date: release.published_at };
  }
}
