/** The web form of an address that git would clone, with Ansible's or Terraform's prefix. Other text stays as it is. */
export function asWebAddress(address: string): string {
  return address
    .replace(/^git(?:\+|::)/, '')
    .replace(/^(?:ssh|git):\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?\//, 'https://$1/')
    .replace(/^[\w.-]+@([\w.-]+):(?!\/\/)\/?/, 'https://$1/');
}
