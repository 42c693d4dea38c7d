/** Which repository, on which kind of host, a web address is in. */

import { basicAuthorization } from '../../../http/client.ts';
import type { LoadContext } from '../../snapshot.ts';
import { ifThere, NOT_SERVED } from '../partial.ts';
import { hostAt, knownHost, type CodeHost } from './hosts.ts';
import { decodePart, placeOf, TEXT_FILE, type HostKind } from './place.ts';
import { DEFAULT_BRANCH } from './repository-api.ts';
import { openRepository, type Repository } from './repository.ts';

export const SELF_HOSTED_KINDS: HostKind[] = ['bitbucket-server', 'gitlab', 'gitea', 'github'];

/** A user name this long is a token: `https://TOKEN@github.com/…`. */
const TOKEN_LENGTH = 40;

/** The known host of `url`, with the credentials that may be used there. */
export function hostOf(url: URL, context: LoadContext): CodeHost | undefined {
  const host = knownHost(url, context.settings.env);
  if (!host || !context.untrusted) return host && withTypedLogin(host, url);
  const advice = 'An address that a project or a package names is sent no token. Add it to the library yourself.';
  return { ...host, authorization: undefined, advice };
}

/** On a public host, or one that the environment names. No request is made. */
export function knownRepository(url: URL, context: LoadContext): Repository | undefined {
  const page = url.host === 'raw.githubusercontent.com' ? pageOfRawFile(url) : url;
  const host = hostOf(page, context);
  const place = host && placeOf(host.kind, (page.origin + page.pathname).slice(host.web.length), page.searchParams);
  return place && openRepository(host, place, context);
}

/** On any other server: asks the API of each kind of host that has addresses like this one. */
export async function probedRepository(url: URL, context: LoadContext): Promise<Repository | undefined> {
  for (const kind of SELF_HOSTED_KINDS) {
    const place = placeOf(kind, url.pathname, url.searchParams);
    // `/dial/CHANGELOG.md` has the shape of a repository's address, but is far more likely a file that is missing.
    if (place && TEXT_FILE.test(place.project)) continue;
    const repository = place && openRepository(withTypedLogin(hostAt(kind, url.origin), url), place, context);
    if (repository && (await ifThere(repository.tree(DEFAULT_BRANCH).list(''), NOT_SERVED))) return repository;
  }
  return undefined;
}

function pageOfRawFile(url: URL): URL {
  const page = new URL(url);
  return Object.assign(page, { host: 'github.com', pathname: url.pathname.replace(/^\/[^/]+\/[^/]+\//, '$&raw/') });
}

function withTypedLogin(host: CodeHost, url: URL): CodeHost {
  const [user, password] = [decodePart(url.username), decodePart(url.password)];
  const token = password || (user.length >= TOKEN_LENGTH ? user : '');
  if (!token) return host;
  const takesBasic = password && host.kind !== 'github' && host.kind !== 'gitlab' && user !== 'x-token-auth';
  return { ...host, authorization: takesBasic ? basicAuthorization(user, password) : `Bearer ${token}` };
}
