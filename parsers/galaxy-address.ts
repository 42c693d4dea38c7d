/** `galaxy:namespace.name@server` is a collection on one server: a URL, or an id from the user's `server_list`. */

/** `namespace.name`, in either case. */
export function isCollectionName(name: string): boolean {
  return /^[a-z_]\w*\.[a-z_]\w*$/i.test(name);
}

/** A URL loses its credentials and its query. A `server` that is neither is left out. */
export function galaxyAddress(name: string, server: string): string {
  const url = /^https?:\/\//i.test(server) && URL.canParse(server) ? new URL(server) : undefined;
  if (url) return `galaxy:${name}@${serverUrl(url)}`;
  return /^[\w.-]+$/.test(server) ? `galaxy:${name}@${server}` : `galaxy:${name}`;
}

export function galaxyPackage(address: string): { name: string; server?: string } {
  const [, name = '', server] = /^galaxy:([^@]*)(?:@(.*))?/is.exec(address) ?? [];
  return { name, server };
}

/** Ends in a slash, and holds no credentials. */
export function serverUrl(url: URL): string {
  return url.origin + url.pathname.replace(/\/?$/, '/');
}
