/** `terraform:[host/]namespace/name[/system]`, or the same after `opentofu:`. With a system it is a module. */

const PUBLIC_REGISTRIES = { terraform: 'registry.terraform.io', opentofu: 'registry.opentofu.org' } as const;

export interface RegistryPackage {
  host: string;
  kind: 'providers' | 'modules';
  /** `hashicorp/google`, `terraform-aws-modules/vpc/aws`. */
  name: string;
}

const ADDRESS =
  /^(terraform|opentofu):(?:([\w-]+[.:][\w.:-]+|localhost)\/)?(\w[\w-]*\/\w[\w-]*)(\/[a-z\d]+)?(?:\/\/.*)?$/;

export function registryPackage(address: string): RegistryPackage | undefined {
  const match = ADDRESS.exec(address.toLowerCase());
  if (!match) return undefined;
  const [, scheme, named, name = '', system = ''] = match;
  const host = named ?? PUBLIC_REGISTRIES[scheme === 'opentofu' ? 'opentofu' : 'terraform'];
  if (!URL.canParse(`https://${host}`)) return undefined;
  return { host, kind: system ? 'modules' : 'providers', name: name + system };
}

export function packageAddress({ host, name }: RegistryPackage): string {
  if (host === PUBLIC_REGISTRIES.opentofu) return `opentofu:${name}`;
  return host === PUBLIC_REGISTRIES.terraform ? `terraform:${name}` : `terraform:${host}/${name}`;
}

export function isPublicRegistry(host: string): boolean {
  return host === PUBLIC_REGISTRIES.terraform || host === PUBLIC_REGISTRIES.opentofu;
}

/** Both public registries require this name on GitHub. Under a private registry's namespace it may be a stranger's. */
export function conventionalRepository({ host, name }: RegistryPackage): URL | undefined {
  const [namespace, own, system = 'provider'] = name.split('/');
  return isPublicRegistry(host) ? new URL(`https://github.com/${namespace}/terraform-${system}-${own}`) : undefined;
}
