/** The code hosts that are known from the start or from the environment, each with the one token that is for it. */

import { basicAuthorization } from '../../../http/client.ts';
import type { Settings } from '../../../settings.ts';
import { PUBLIC_HOSTS, type HostKind } from './place.ts';

type Env = Settings['env'];

export interface CodeHost {
  kind: HostKind;
  /** The root of its pages. None of these addresses ends in a slash. */
  web: string;
  api: string;
  /** Where GitHub serves files, under a rate limit that is separate from the API's. */
  raw?: string;
  authorization?: string;
  advice: string;
}

interface SelfHosted {
  kind: HostKind;
  hostVariables: string[];
  tokenVariables: string[];
}

const GITHUB_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];
const ENTERPRISE_TOKENS = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
const GITLAB_TOKENS = ['GITLAB_TOKEN', 'GITLAB_ACCESS_TOKEN', 'GL_TOKEN'];

const SELF_HOSTED: SelfHosted[] = [
  { kind: 'github', hostVariables: ['GH_HOST'], tokenVariables: ENTERPRISE_TOKENS },
  { kind: 'gitlab', hostVariables: ['GITLAB_HOST', 'GL_HOST', 'CI_SERVER_URL'], tokenVariables: GITLAB_TOKENS },
  { kind: 'gitea', hostVariables: ['GITEA_HOST', 'GITEA_SERVER_URL'], tokenVariables: ['GITEA_TOKEN'] },
  { kind: 'gitea', hostVariables: ['FORGEJO_HOST', 'FORGEJO_SERVER_URL'], tokenVariables: ['FORGEJO_TOKEN'] },
  { kind: 'bitbucket-server', hostVariables: ['BITBUCKET_HOST'], tokenVariables: ['BITBUCKET_TOKEN'] },
  // In a workflow, GITHUB_TOKEN belongs to the server that runs it. Last, as Forgejo's and Gitea's runners set both.
  { kind: 'github', hostVariables: ['GITHUB_SERVER_URL'], tokenVariables: GITHUB_TOKENS },
];

const PUBLIC_TOKENS: ReadonlyMap<string, string[]> = new Map([
  ['github.com', GITHUB_TOKENS],
  ['gitlab.com', GITLAB_TOKENS],
  ['codeberg.org', ['CODEBERG_TOKEN']],
  ['bitbucket.org', ['BITBUCKET_TOKEN']],
]);

const API_PATHS: Record<HostKind, string> = {
  github: '/api/v3',
  gitlab: '/api/v4',
  gitea: '/api/v1',
  bitbucket: '/2.0',
  'bitbucket-server': '/rest/api/1.0',
};

export function knownHost(url: URL, env: Env): CodeHost | undefined {
  const named = SELF_HOSTED.flatMap((entry) => {
    const web = rootOf(firstSet(env, entry.hostVariables));
    return web ? [{ ...entry, web }] : [];
  });
  const own = named.filter(({ web }) => `${url.origin}${url.pathname}/`.startsWith(`${web}/`));
  const publicKind = url.protocol === 'https:' ? PUBLIC_HOSTS.get(url.host) : undefined;
  const kind = publicKind ?? own[0]?.kind;
  if (!kind) return undefined;

  // A variable that is for a self-hosted server is not also for the public one.
  const taken = named.flatMap(({ tokenVariables }) => tokenVariables);
  const tokenVariables = [
    ...(publicKind ? (PUBLIC_TOKENS.get(url.host) ?? []) : []).filter((variable) => !taken.includes(variable)),
    ...own.flatMap((entry) => entry.tokenVariables),
  ];
  const host = hostAt(kind, own[0]?.web ?? url.origin);
  const token = firstSet(env, tokenVariables);
  const authorization = token ? `Bearer ${token}` : kind === 'bitbucket' ? bitbucketLogin(env) : undefined;
  const [variable] = tokenVariables;
  if (authorization) return { ...host, authorization, advice: 'Check that your token is valid and may read it.' };
  return variable ? { ...host, advice: `A token for this host goes in ${variable}.` } : host;
}

/** A host of this kind at this address, with no token. */
export function hostAt(kind: HostKind, web: string): CodeHost {
  const entry = SELF_HOSTED.find((each) => each.kind === kind);
  const advice = `A token goes in ${entry?.tokenVariables[0]}, with ${entry?.hostVariables[0]}=${web}.`;
  const host = { kind, web, advice, api: web + API_PATHS[kind] };
  if (web === 'https://github.com') {
    return { ...host, api: 'https://api.github.com', raw: 'https://raw.githubusercontent.com' };
  }
  if (web === 'https://bitbucket.org') return { ...host, api: `https://api.bitbucket.org${API_PATHS.bitbucket}` };
  return web.endsWith('.ghe.com') ? { ...host, api: web.replace('://', '://api.') } : host;
}

function bitbucketLogin(env: Env): string | undefined {
  const user = firstSet(env, ['BITBUCKET_EMAIL', 'BITBUCKET_USERNAME']);
  const token = firstSet(env, ['BITBUCKET_API_TOKEN']);
  return user && token && !env.BITBUCKET_HOST ? basicAuthorization(user, token) : undefined;
}

function firstSet(env: Env, variables: string[]): string | undefined {
  return variables.map((variable) => env[variable]?.trim()).find(Boolean);
}

/** A variable may hold a host name or a URL. A malformed one names no host, but still claims its token. */
function rootOf(value: string | undefined): string | undefined {
  if (!value) return undefined;
  const text = value.includes('://') ? value : `https://${value}`;
  if (!URL.canParse(text)) return 'invalid:';
  const url = new URL(text);
  return url.origin + url.pathname.replace(/\/$/, '');
}
