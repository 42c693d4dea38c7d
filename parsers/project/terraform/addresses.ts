/** What the `source` of a provider or module stands for. */

import { joinPath } from '../paths.ts';
import { repositoryOf } from '../repository.ts';
import { withoutCredentials } from '../reportable.ts';

export interface Published {
  name: string;
  /** Absent where notes cannot be looked up, as for an archive in a bucket. */
  address?: string;
  ref?: string;
  /** A module's folder inside its package. */
  subdir?: string;
}

const PUBLIC_REGISTRIES: ReadonlyMap<string, string> = new Map([
  ['registry.terraform.io', 'terraform'],
  ['registry.opentofu.org', 'opentofu'],
]);

const REGISTRY_MODULE = /^(?:(?!github\.com\/|bitbucket\.org\/)[\w-]+[.:][\w.:-]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+$/i;

/** `[host/]namespace/type`, or a bare type. */
export function providerAt(source: string): Published {
  const parts = source.toLowerCase().split('/');
  // Terraform 0.13 wrote `-` for the namespace of a provider that had none.
  if (parts.length === 1 || parts.at(-2) === '-') return inRegistry(['hashicorp', ...parts.slice(-1)], 2);
  return inRegistry(parts, 2);
}

/** Terraform 0.11 also took a bare `workers` or `modules/workers` for a folder. */
export function isLocalModule(source: string): boolean {
  return /^\.\.?(?:[\\/]|$)|^[\w-]+(?:\/[\w-]+)?\/?$/.test(source);
}

export function moduleAt(source: string): Published {
  const [location = '', query = ''] = withoutCredentials(source).split('?');
  const [root = '', ...folders] = location.replace(/#.*/s, '').split(/(?<!:)\/\//);
  const onHost = /^(?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+\/(.*)/.exec(root)?.[1] ?? '';
  const subdir = joinPath(onHost, folders.join('/')) || undefined;
  if (REGISTRY_MODULE.test(root)) return { ...inRegistry(root.toLowerCase().split('/'), 3), subdir };
  const isGit = /^(?:git::|git@|github\.com\/|bitbucket\.org\/)/.test(root) || root.endsWith('.git');
  const repository = isGit
    ? repositoryOf(root.replace(/^((?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+)\/.*/, '$1'))
    : undefined;
  if (!repository) return { name: root, subdir };
  return { ...repository, subdir, ref: new URLSearchParams(query).get('ref') ?? undefined };
}

/** `length` is the number of parts in a name that has no host. */
function inRegistry(parts: string[], length: number): Published {
  const scheme = parts.length > length ? PUBLIC_REGISTRIES.get(parts[0] ?? '') : 'terraform';
  const name = (scheme ? parts.slice(-length) : parts).join('/');
  return { name, address: `${scheme ?? 'terraform'}:${name}` };
}
