/** A Terraform registry. The repositories that it names are served by fake-code-host.ts. */

import type { ServerOptions } from 'node:https';
import path from 'node:path';
import { tempFolder } from './folders.ts';
import { startServer, type Answer } from './web-server.ts';

interface FakePackage {
  /** With the date on which each was published. */
  versions: Record<string, string>;
  /** The repository's web address. */
  source?: string;
}

interface Options {
  /** HashiCorp's registry has endpoints beyond the common protocol. */
  flavour?: 'hashicorp' | 'opentofu' | 'plain';
  token?: string;
  tls?: ServerOptions;
}

const ROUTE = /^\/(v[12])\/(?:providers\/([^/]+\/[^/]+)|modules\/([^/]+\/[^/]+\/[^/]+))(.*)$/;

/**
 * `packages` are by name: `acme/cloud`, or `acme/network/cloud` for a module.
 * `env` puts it in the place of registry.terraform.io, through a `host` block in the CLI configuration.
 */
export async function startRegistry(packages: Record<string, FakePackage>, options: Options = {}) {
  const { flavour = 'hashicorp', token, tls } = options;

  const server = await startServer(({ path, headers }): Answer | undefined => {
    if (path === '/.well-known/terraform.json') {
      return { body: { 'providers.v1': '/v1/providers/', 'modules.v1': `${server.url}/v1/modules/` } };
    }
    if (token && headers.authorization !== `Bearer ${token}`) return { status: 401 };
    const [, api, provider, module, page] = ROUTE.exec(path) ?? [];
    const found = packages[provider ?? module ?? ''];
    if (!found) return undefined;
    const { source } = found;
    const versions = Object.keys(found.versions).map((version) => ({ version }));
    if (page === '/versions') return { body: provider ? { versions, warnings: null } : { modules: [{ versions }] } };
    if (module && page?.endsWith('/download')) {
      const location = source ? `git::${source}?ref=v${page.split('/')[1]}` : './archive.tar.gz';
      return flavour === 'opentofu'
        ? { body: { location } }
        : { status: 204, headers: { 'x-terraform-get': location } };
    }
    if (flavour !== 'hashicorp' || page) return undefined;
    if (api === 'v1') return { body: { source } };
    const included = Object.entries(found.versions).map(([version, date]) => ({
      attributes: { version, 'published-at': `${date}T12:00:00Z` },
    }));
    return { body: { data: { attributes: { source } }, included } };
  }, tls);

  const config = `host "registry.terraform.io" {
  services = {
    "providers.v1" = "${server.url}/v1/providers/"
    "modules.v1"   = "${server.url}/v1/modules/"
  }
}
`;
  return { ...server, env: { TF_CLI_CONFIG_FILE: path.join(tempFolder({ 'cli.tfrc': config }), 'cli.tfrc') } };
}
