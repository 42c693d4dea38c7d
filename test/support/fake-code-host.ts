/** The APIs of the code hosts, each over the same description of repositories. Lists have two items to a page. */

import { createHash } from 'node:crypto';
import type { HostKind } from '../../engine/sources/remote/code-hosts/place.ts';
import { tarball } from './fake-galaxy.ts';
import { signInPage, startServer, type Answer, type Received } from './web-server.ts';

type Texts = Record<string, string>;

export interface FakeRepository {
  /** The files of each branch. The first is the default one. */
  branches: Record<string, Texts>;
  tags?: Record<string, Texts>;
  releases?: { tag: string; notes: string | null; date?: string; draft?: boolean }[];
}

/** `path` is what follows the repository in the address. */
type Api = (repository: FakeRepository, path: string, url: URL) => Answer | undefined;

const PAGE_SIZE = 2;

const HOSTS: Record<HostKind, { api: Api; prefix(project: string): string; variables: [host: string, token: string] }> =
  {
    github: {
      api: github,
      prefix: (project) => `/api/v3/repos/${project}`,
      variables: ['GH_HOST', 'GH_ENTERPRISE_TOKEN'],
    },
    gitlab: {
      api: gitlab,
      prefix: (project) => `/api/v4/projects/${encodeURIComponent(project)}`,
      variables: ['GITLAB_HOST', 'GITLAB_TOKEN'],
    },
    gitea: {
      api: gitea,
      prefix: (project) => `/api/v1/repos/${project}`,
      variables: ['FORGEJO_HOST', 'FORGEJO_TOKEN'],
    },
    // Bitbucket Cloud has no self-hosted form, so no variable can point at this one.
    bitbucket: { api: bitbucket, prefix: (project) => `/2.0/repositories/${project}`, variables: ['', ''] },
    'bitbucket-server': {
      api: bitbucketServer,
      prefix: (project) => `/rest/api/1.0/projects/${project.replace('/', '/repos/')}`,
      variables: ['BITBUCKET_HOST', 'BITBUCKET_TOKEN'],
    },
  };

/** `repositories` are by `owner/name`. With `token` they are private. `env` names the host, and has its token. */
export async function startCodeHost(kind: HostKind, repositories: Record<string, FakeRepository>, token?: string) {
  const { api, prefix, variables } = HOSTS[kind];

  const server = await startServer(({ url, path, headers }: Received) => {
    if (!/^\/(?:api|rest|2\.0|raw-host)\//.test(path)) return signInPage;
    if (token && headers.authorization !== `Bearer ${token}`) return undefined;
    for (const [project, repository] of Object.entries(repositories)) {
      const [, raw] = path.split(`/raw-host/${project}/`);
      if (raw) return fileAtRefAndPath(repository, raw);
      const [, rest] = url.pathname.split(`${prefix(project)}/`);
      const [, archived] =
        /^(?:tarball\/|archive\/|(?:repository\/)?archive)(.*?)(?:\.tar\.gz)?$/.exec(rest ?? '') ?? [];
      if (archived !== undefined)
        return archiveOf(repository, archived || url.searchParams.get('sha') || url.searchParams.get('at'));
      if (rest !== undefined) return api(repository, decodeURIComponent(rest), url);
    }
    return undefined;
  });

  const [hostVariable, tokenVariable] = variables;
  return { ...server, env: { [hostVariable]: server.url, [tokenVariable]: token } };
}

function github(repository: FakeRepository, path: string, url: URL) {
  const [, ref] = /^git\/trees\/(.+)/.exec(path) ?? [];
  const files = ref && filesAt(repository, ref);
  if (files) {
    const tree = Object.entries(files).map(([file, text]) => ({ path: file, type: 'blob', sha: blobId(text) }));
    return { body: { tree, truncated: false } };
  }
  if (path === 'git/matching-refs/heads/') {
    return { body: Object.keys(repository.branches).map((name) => ({ ref: `refs/heads/${name}` })) };
  }
  return gitea(repository, path, url);
}

function gitea(repository: FakeRepository, path: string, url: URL): Answer | undefined {
  if (path === 'branches') return linkedPage(branchesOf(repository), url);
  if (path === 'releases') {
    const releases = (repository.releases ?? []).map(({ tag, notes, date, draft = false }) => {
      return { tag_name: tag, body: notes, draft, published_at: date ? `${date}T12:00:00Z` : null };
    });
    return linkedPage(releases, url);
  }
  const [isContent, file = ''] = /^(?:contents|raw)(?:\/(.+))?$/.exec(path) ?? [];
  const files = isContent ? filesAt(repository, url.searchParams.get('ref')) : undefined;
  const entries = entriesOf(files, file)?.map(({ name, folder, id }) => ({
    name,
    type: folder ? 'dir' : 'file',
    sha: id,
  }));
  return entries ? { body: entries } : fileOf(files, file);
}

function gitlab(repository: FakeRepository, path: string, url: URL) {
  if (path === 'repository/branches') return linkedPage(branchesOf(repository), url);
  if (path === 'releases') {
    const releases = (repository.releases ?? [])
      .filter(({ draft }) => !draft)
      .map(({ tag, notes, date }) => ({ tag_name: tag, description: notes, released_at: date && `${date}T12:00:00Z` }));
    return linkedPage(releases, url);
  }
  const files = filesAt(repository, url.searchParams.get('ref'));
  const [, file] = /\/repository\/files\/([^/]+)\/raw$/.exec(url.pathname) ?? [];
  if (file) return fileOf(files, decodeURIComponent(file));
  const entries = path === 'repository/tree' ? entriesOf(files, url.searchParams.get('path') ?? '') : undefined;
  return (
    entries &&
    linkedPage(
      entries.map(({ name, folder, id }) => ({ name, id, type: folder ? 'tree' : 'blob' })),
      url,
    )
  );
}

function bitbucket(repository: FakeRepository, path: string, url: URL) {
  if (path === 'refs/branches') return { body: valuesPage(branchesOf(repository), url) };
  const [, branch] = /^refs\/branches\/(.+)/.exec(path) ?? [];
  if (branch) return repository.branches[branch] && { body: { target: { hash: blobId(branch) } } };
  const [, ref = '', file = ''] = /^src\/([^/]+)\/(.*?)\/?$/.exec(path) ?? [];
  const files = filesAt(repository, Object.keys(repository.branches).find((name) => blobId(name) === ref) ?? ref);
  const entries = entriesOf(files, file)?.map(({ name, folder }) => {
    return { path: file ? `${file}/${name}` : name, type: folder ? 'commit_directory' : 'commit_file' };
  });
  return entries ? { body: valuesPage(entries, url) } : fileOf(files, file);
}

function bitbucketServer(repository: FakeRepository, path: string, url: URL) {
  const startedPage = (items: unknown[]) => {
    const end = Number(url.searchParams.get('start')) + PAGE_SIZE;
    return { values: items.slice(end - PAGE_SIZE, end), nextPageStart: end < items.length ? end : undefined };
  };
  if (path === 'branches')
    return { body: startedPage(branchesOf(repository).map(({ name }) => ({ displayId: name }))) };
  const files = filesAt(repository, url.searchParams.get('at'));
  const [, view, file = ''] = /^(raw|browse)\/(.*)/.exec(path) ?? [];
  if (view !== 'browse') return fileOf(files, file);
  const entries = entriesOf(files, file)?.map(({ name, folder }) => ({
    path: { name },
    type: folder ? 'DIRECTORY' : 'FILE',
  }));
  return entries && { body: { children: startedPage(entries) } };
}

function archiveOf(repository: FakeRepository, ref: string | null) {
  const files = Object.entries(filesAt(repository, ref) ?? {});
  return { body: tarball(Object.fromEntries(files.map(([file, text]) => [`archive/${file}`, text]))) };
}

function filesAt({ branches, tags }: FakeRepository, ref: string | null) {
  return ref === null || ref === 'HEAD' ? Object.values(branches)[0] : (branches[ref] ?? tags?.[ref]);
}

function fileOf(files: Texts | undefined, file: string) {
  return files?.[file] === undefined ? undefined : { body: files[file] };
}

function fileAtRefAndPath(repository: FakeRepository, rest: string) {
  const ref = ['HEAD', ...Object.keys(repository.branches)].find((name) => rest.startsWith(`${name}/`));
  return ref ? fileOf(filesAt(repository, ref), rest.slice(ref.length + 1)) : undefined;
}

function entriesOf(files: Texts | undefined, folder: string) {
  const prefix = folder && `${folder}/`;
  const entries = Object.entries(files ?? {})
    .filter(([file]) => file.startsWith(prefix))
    .map(([file, text]) => {
      const [name = '', ...below] = file.slice(prefix.length).split('/');
      return [name, { name, folder: below.length > 0, id: blobId(text) }] as const;
    });
  return entries.length > 0 ? [...new Map(entries).values()] : undefined;
}

function branchesOf({ branches }: FakeRepository) {
  return Object.keys(branches).map((name) => ({ name }));
}

function valuesPage(items: unknown[], url: URL) {
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const end = page * PAGE_SIZE;
  return { values: items.slice(end - PAGE_SIZE, end), next: end < items.length ? next.href : undefined };
}

function linkedPage(items: unknown[], url: URL): Answer {
  const { values, next } = valuesPage(items, url);
  return { body: values, headers: next ? { link: `<${next}>; rel="next"` } : {} };
}

function blobId(text: string) {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex');
}
