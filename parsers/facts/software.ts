/** Names and versions of the software that a project may require. */

import type { Requirement } from '../model.ts';

export interface StatedRequirement extends Requirement {
  /** The words that say so. */
  phrase: string;
}

/** Ansible asks for one Python where it runs, and an older one on the hosts that it manages. */
export const CONTROLLER_PYTHON = 'python on the controller';
export const TARGET_PYTHON = 'python on targets';

/** Regex sources. */
export const NAME = String.raw`(?<name>ansible[ -]core|[a-z@][\w./@-]{0,40}?(?: (?:provider|sdk|cli|core|collection))?)`;
export const NUMBER = String.raw`\d{1,4}(?:\.\d{1,5}){0,4}`;

/** Where dropping one version surely leaves the next as the minimum. Not so for Ubuntu 18.04, or TLS 1.0. */
export const PLATFORMS =
  /^(?:ansible(?:-core)?|python|terraform|opentofu|node|go|ruby|rust|php|kubernetes|sphinx|docutils)$/;
const NOT_A_NAME =
  /^(?:an?|the|to|of|for|from|in|on|at|is|are|and|or|with|than|least|now|be|v|it|that|this|only|all|up|versions?|required|supported|requirements?|release|values?|length|limit|size|number|count|timeout|tls|api|minimum|sdk|since|before|below|eol)$|_(?:version|size|count)$/;
const ALIASES: ReadonlyMap<string, string> = new Map([
  ['ansible core', 'ansible-core'],
  ['ansible-base', 'ansible-core'],
  ['requires_ansible', 'ansible-core'],
  ['terraform core', 'terraform'],
  ['terraform cli', 'terraform'],
  ['node.js', 'node'],
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['msrv', 'rust'],
  ['rustc', 'rust'],
  ['py', 'python'],
  ['cpython', 'python'],
]);

/** The usual name, or nothing for a word that names no software. */
export function nameOf(written: string, version: string): string | undefined {
  const name = written.replace(/ collection$/, '');
  // "Ansible 2.15" is ansible-core. "Ansible 9" is the package of collections.
  if (name === 'ansible' && version.startsWith('2.')) return 'ansible-core';
  return NOT_A_NAME.test(name) ? undefined : (ALIASES.get(name) ?? name);
}
