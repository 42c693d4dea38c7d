/** Credentials typed in a URL are cut from its address. They serve this process alone, and are never stored. */

const SECRET_PARAMETER = /token|secret|passw|signature|credential|^(?:sig|api[-_]?key|auth|jwt)$/i;
/** These may as well say which file is meant, so the value decides. */
const DOUBTFUL_PARAMETER = /^(?:key|code)=[\w=-]{20,}$/i;

const typedUrls = new Map<string, URL>();

export function withoutSecrets(typed: URL): URL {
  const url = new URL(typed);
  url.username = '';
  url.password = '';
  for (const [name, value] of typed.searchParams) {
    if (SECRET_PARAMETER.test(name) || DOUBTFUL_PARAMETER.test(`${name}=${value}`)) url.searchParams.delete(name);
  }
  return url;
}

export function hasSecretQuery(url: URL): boolean {
  return withoutSecrets(url).search !== url.search;
}

export function keepSecrets(address: string, typed: URL): void {
  if (withoutSecrets(typed).href !== typed.href) typedUrls.set(address, typed);
}

/** The URL that was typed for an address, where that had credentials in it. */
export function typedUrl(address: string): URL | undefined {
  return typedUrls.get(address);
}
