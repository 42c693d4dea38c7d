import { asWebAddress } from '../git-address.ts';
import { withoutCredentials } from './reportable.ts';

export interface Repository {
  /** `owner/name`, with the host in front unless that is GitHub. */
  name: string;
  /** Its web address, with no user name or password. */
  address: string;
}

/** Reads a git address as Ansible or Terraform write it, without its folder, query or fragment. */
export function repositoryOf(source: string): Repository | undefined {
  const text = asWebAddress(withoutCredentials(source));
  const withScheme = /^(?:github\.com|bitbucket\.org)\//.test(text) ? `https://${text}` : text;
  if (!/^https?:\/\//.test(withScheme) || !URL.canParse(withScheme)) return undefined;
  const url = new URL(withScheme);
  const path = (url.pathname.split('//')[0] ?? '').replace(/(?:\.git)?\/?$/, '');
  return { name: url.hostname === 'github.com' ? path.slice(1) : url.hostname + path, address: url.origin + path };
}
