import * as v from 'valibot';
import { allOf } from '../../../http/client.ts';
import { Day } from '../day.ts';
import { atRef, Named, pageOf, type OpenRepository } from './repository-api.ts';

const Entries = pageOf(v.object({ id: v.string(), name: v.string(), type: v.string() }));

const Releases = pageOf(v.object({ tag_name: v.string(), description: v.nullish(v.string()), released_at: Day }));

export const openGitlab: OpenRepository = (host, project, client) => {
  const base = `${host.api}/projects/${encodeURIComponent(project)}`;
  return {
    async list(ref, path) {
      const entries = client.list(`${base}/repository/tree${atRef(ref, { path, per_page: '100' })}`, Entries);
      return (await allOf(entries)).map(({ id, name, type }) => ({ id, name, folder: type === 'tree' }));
    },

    read: (ref, file) => client.text(`${base}/repository/files/${encodeURIComponent(file)}/raw${atRef(ref)}`),

    archiveUrl: (sha) => `${base}/repository/archive.tar.gz?${new URLSearchParams({ sha })}`,

    branches: () => client.list(`${base}/repository/branches?per_page=100`, pageOf(Named)),

    async *releases() {
      for await (const release of client.list(`${base}/releases?per_page=100`, Releases)) {
        yield { tag: release.tag_name, notes: release.description, date: release.released_at };
      }
    },
  };
};
