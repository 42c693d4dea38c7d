/** What the path of a code host's web page points at. */

export type HostKind = 'github' | 'gitlab' | 'gitea' | 'bitbucket' | 'bitbucket-server';

export interface Place {
  /** `owner/repository`. On GitLab it may have more parts. */
  project: string;
  /** A `tree` may turn out to be a file: some hosts use one form of address for both. */
  view: 'file' | 'tree' | 'releases';
  /** A ref, then a path. An address does not show where a ref with slashes ends. Empty for the default branch. */
  rest: string[];
}

export const PUBLIC_HOSTS: ReadonlyMap<string, HostKind> = new Map([
  ['github.com', 'github'],
  ['gitlab.com', 'gitlab'],
  ['codeberg.org', 'gitea'],
  ['gitea.com', 'gitea'],
  ['bitbucket.org', 'bitbucket'],
]);

export const TEXT_FILE = /\.(?:md|markdown|rst|txt|text|adoc|ya?ml|html?|json|log)$/i;
const PROJECT_PART = /^~?\.?\w[\w.-]*$/;
/** Pages that are no view of the repository's files, and so are fetched as they are. */
const OTHER_CONTENT =
  /^(?:releases\/download|releases\/latest\/download|archive|get|downloads?|wikis?|uploads|files)\//;

/** `path` is relative to the host's root. Undefined where it is not in a repository of that kind of host. */
export function placeOf(kind: HostKind, path: string, query: URLSearchParams): Place | undefined {
  const parts = path.split('/').filter(Boolean).map(decodePart);
  const place = kind === 'bitbucket-server' ? bitbucketServerPlace(parts, query) : usualPlace(kind, parts);
  return place?.project.split('/').every((part) => PROJECT_PART.test(part)) ? place : undefined;
}

/** `owner/repository/page/ref/path` */
function usualPlace(kind: HostKind, parts: string[]): Place | undefined {
  const length = kind === 'gitlab' ? gitlabProjectLength(parts) : 2;
  if (length < 2 || parts.length < length || parts[0] === 'api') return undefined;

  const project = projectOf(parts.slice(0, length));
  const page = parts.slice(parts[length] === '-' ? length + 1 : length);
  if (OTHER_CONTENT.test(page.join('/'))) return undefined;
  const [name = '', ...after] = page;
  if (name === 'releases' && kind !== 'bitbucket') return { project, view: 'releases', rest: [] };
  const rest = withoutRefType(kind, after);
  if (rest.length > 0 && name === 'tree') return { project, view: 'tree', rest };
  if (rest.length > 0 && name === 'src') return fileOrTree(project, rest);
  if (rest.length > 1 && ['blob', 'raw', 'blame', 'edit'].includes(name)) return { project, view: 'file', rest };
  // Any other page, such as the list of issues, stands for its repository.
  return parts.length > 2 && TEXT_FILE.test(parts.at(-1) ?? '') ? undefined : { project, view: 'tree', rest: [] };
}

/** `group/subgroup/project/-/blob/…`. Older addresses have no `-`. */
function gitlabProjectLength(parts: string[]): number {
  const page = parts.findIndex((part, index) => index >= 2 && ['-', 'blob', 'raw', 'tree'].includes(part));
  return page < 0 ? parts.length : page;
}

/** Gitea writes `branch/main`, and GitHub sometimes `refs/heads/main`. */
function withoutRefType(kind: HostKind, rest: string[]): string[] {
  if (kind === 'gitea' && ['branch', 'tag', 'commit'].includes(rest[0] ?? '')) return rest.slice(1);
  return rest[0] === 'refs' && ['heads', 'tags'].includes(rest[1] ?? '') ? rest.slice(2) : rest;
}

/** `projects/KEY/repos/name/browse/path?at=ref`, or `scm/KEY/name.git`. A personal project is `users/name`. */
function bitbucketServerPlace(parts: string[], query: URLSearchParams): Place | undefined {
  if (parts[0] === 'scm' && parts.length === 3) return { project: projectOf(parts.slice(1)), view: 'tree', rest: [] };
  const [scope, owner, repos, name, page, ...path] = parts;
  if ((scope !== 'projects' && scope !== 'users') || repos !== 'repos' || !name) return undefined;
  const project = `${scope === 'users' ? '~' : ''}${owner}/${name}`;
  const ref = query.get('at')?.replace(/^refs\/(?:heads|tags)\//, '') ?? 'HEAD';
  return fileOrTree(project, page === 'browse' || page === 'raw' ? [ref, ...path] : [ref]);
}

function fileOrTree(project: string, rest: string[]): Place {
  return { project, view: rest.length > 1 && TEXT_FILE.test(rest.at(-1) ?? '') ? 'file' : 'tree', rest };
}

function projectOf(parts: string[]): string {
  return parts.join('/').replace(/\.git$/, '');
}

/** A part of an address's path as it is written in the repository. A stray `%` stands for itself. */
export function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
