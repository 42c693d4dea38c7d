/** Recognises remote addresses. Every command loads this, so it imports nothing heavy and asks no server. */

import { RelnotesError } from '../../../parsers/errors.ts';
import { galaxyAddress, galaxyPackage, isCollectionName } from '../../../parsers/galaxy-address.ts';
import { asWebAddress } from '../../../parsers/git-address.ts';
import type { Origin } from '../snapshot.ts';
import { placeOf, PUBLIC_HOSTS, TEXT_FILE } from './code-hosts/place.ts';
import { isPublicRegistry, packageAddress, registryPackage } from './terraform/package-address.ts';
import { keepSecrets, withoutSecrets } from './typed-secrets.ts';

const PROVIDER = /^[a-z\d][a-z\d-]*\/[a-z\d][a-z\d-]*$/;
/** `notes.pdf` is a file that is missing, not a collection. */
const OTHER_FILE = /^(?:change(?:s|log)|history|news|readme)\.|\.(?:tgz|tar|gz|zip|bundle|pdf|png|jpe?g|docx?|tf|cfg)$/;

/** The pages of packages on the public sites, and the scheme of the address that each stands for. */
const PACKAGE_PAGES: [RegExp, string][] = [
  [/^galaxy\.ansible\.com\/(?:ui\/repo\/[^/]+\/)?(?!ui\/|api\/|download\/)(\w+\/\w+)(?:\/|$)/, 'galaxy'],
  [/^registry\.terraform\.io\/providers\/([^/]+\/[^/]+)/, 'terraform'],
  [/^registry\.terraform\.io\/modules\/([^/]+\/[^/]+\/[^/]+)/, 'terraform'],
  [/^search\.opentofu\.org\/provider\/([^/]+\/[^/]+)/, 'opentofu'],
  [/^search\.opentofu\.org\/module\/([^/]+\/[^/]+\/[^/]+)/, 'opentofu'],
];

/**
 * Undefined where `input` is no remote address. A bare `ns.name` or `ns/name` counts as one, so ask only once no such
 * path exists. Throws for an address that is malformed.
 */
export function remoteOrigin(input: string): Origin | undefined {
  const text = input.trim();
  if (/^galaxy:/i.test(text)) return collectionOrigin(galaxyPackage(text));
  if (/^(?:terraform|opentofu):/i.test(text)) return registryOrigin(text);
  if (/^pypi:/i.test(text)) return pypiOrigin(text.toLowerCase().replace('_', '-'));
  const url = webUrl(text);
  if (url) return urlOrigin(url);
  if (isPublicRegistry(text.split('/')[0] ?? '') || PROVIDER.test(text)) return registryOrigin(`terraform:${text}`);
  return isCollectionName(text) && text === text.toLowerCase() && !TEXT_FILE.test(text) && !OTHER_FILE.test(text)
    ? collectionOrigin({ name: text })
    : undefined;
}

/** A URL, an address that git would clone, or a page of a public code host with no scheme, as a web address. */
export function webUrl(text: string): URL | undefined {
  const web = asWebAddress(text);
  const hasScheme = /^https?:\/\//i.test(web);
  if (!hasScheme && !PUBLIC_HOSTS.has(/^(?:www\.)?([^/]+)\//.exec(web)?.[1] ?? '')) return undefined;
  const full = hasScheme ? web : `https://${web}`;
  // The text is not repeated, as it may hold a password.
  if (!URL.canParse(full)) throw new RelnotesError('usage', 'That is not a valid URL.');

  const url = new URL(full);
  url.hash = '';
  if (web !== text || !hasScheme) {
    // Terraform's `//subfolder` and `?ref=` pick code to run. The history is the whole repository's.
    url.pathname = url.pathname.split('//')[0] ?? '';
    url.searchParams.delete('ref');
  }
  const host = url.host.replace(/^www\./, '');
  if (PUBLIC_HOSTS.has(host)) Object.assign(url, { protocol: 'https:', host });
  return url;
}

function urlOrigin(typed: URL): Origin {
  for (const [page, scheme] of PACKAGE_PAGES) {
    const name = page.exec(typed.host + typed.pathname)?.[1];
    if (name)
      return scheme === 'galaxy'
        ? collectionOrigin({ name: name.replace('/', '.') })
        : registryOrigin(`${scheme}:${name}`);
  }
  const url = withoutSecrets(typed);
  const kind = PUBLIC_HOSTS.get(url.host);
  const place = kind && placeOf(kind, url.pathname, url.searchParams);
  let address = url.href;
  if (place) {
    const isRoot = place.view === 'tree' && place.rest.length === 0;
    address = url.origin + (isRoot ? `/${place.project}` : url.pathname.replace(/\/$/, ''));
  }
  keepSecrets(address, typed);
  const isRepository = place ? place.view !== 'file' : url.pathname.endsWith('.git');
  return { type: isRepository ? 'repository' : 'url', address };
}

function collectionOrigin({ name, server = '' }: { name: string; server?: string }): Origin {
  // What follows `@` must not be a version, as in other package managers.
  if (isCollectionName(name) && !/^v?\d+\.\d/.test(server))
    return { type: 'galaxy', address: galaxyAddress(name.toLowerCase(), server) };
  throw new RelnotesError('usage', "A collection's address is galaxy:namespace.name, with no version.");
}

function pypiOrigin(address: string): Origin {
  if (address === 'pypi:ansible' || address === 'pypi:ansible-core') return { type: 'pypi', address };
  throw new RelnotesError('usage', 'From PyPI, only pypi:ansible and pypi:ansible-core can be read, with no version.');
}

function registryOrigin(address: string): Origin {
  const found = registryPackage(address);
  if (found) return { type: 'terraform', address: packageAddress(found) };
  throw new RelnotesError(
    'usage',
    "A provider's address is terraform:[host/]namespace/name, and a module's is terraform:[host/]namespace/name/system.",
  );
}
