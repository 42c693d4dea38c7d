/** An `ansible-13.0.0.deps` file: what one release of the Ansible package ships. */

import { isCollectionName } from './galaxy-address.ts';

export interface AnsibleDeps {
  /** Of the Ansible package. */
  version: string;
  /** Of ansible-core, which was ansible-base up to Ansible 3. */
  coreVersion?: string;
  /** The Python that the controller needs, as a constraint: `>=3.12`. */
  python?: string;
  /** Versions by collection. */
  collections: ReadonlyMap<string, string>;
}

/** Undefined for a text that names no version of Ansible. */
export function parseAnsibleDeps(text: string): AnsibleDeps | undefined {
  const fields = new Map(
    Array.from(text.matchAll(/^\uFEFF?([\w.]+):[ \t]*(\S.*)/gm), ([, key = '', value = '']) => [key, value.trim()]),
  );
  const version = fields.get('_ansible_version');
  if (version === undefined) return undefined;
  return {
    version,
    coreVersion: fields.get('_ansible_core_version') ?? fields.get('_ansible_base_version'),
    python: fields.get('_python'),
    collections: new Map([...fields].filter(([key]) => isCollectionName(key))),
  };
}
