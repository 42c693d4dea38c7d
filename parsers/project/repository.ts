export interface Repository {
  /** `owner/name`, with the host in front unless that is GitHub. */
  name: string;
  /** Its web address, with no user name or password. */
  address: string;
}

const SCP_STYLE = /^[\w.-]+@([\w.-]+):(?!\/\/)/;

/** Reads a git address as Ansible or Terraform write it, without its folder, query or fragment. */
export function repositoryOf(source: string): Repository | undefined {
  const text = source.replace(/^git(?:\+|::)/, '').replace(SCP_STYLE, 'ssh://$1/');
  const withScheme = /^(?:github\.com|bitbucket\.org)\//.test(text) ? `https://${text}` : text;
  if (!/^(?:https?|ssh|git):\/\//.test(withScheme) || !URL.canParse(withScheme)) return undefined;
  const url = new URL(withScheme);
  const path = (url.pathname.split('//')[0] ?? '').replace(/(?:\.git)?\/?$/, '');
  const origin = url.protocol.startsWith('http') ? url.origin : `https://${url.hostname}`;
  return { name: url.hostname === 'github.com' ? path.slice(1) : url.hostname + path, address: origin + path };
}
