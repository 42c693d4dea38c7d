/** One provider or module in its registry. Only `versions` and `download` are in the protocol that all registries speak. */

import * as v from 'valibot';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { createClient, linkedUrl, type Client } from '../../../http/client.ts';
import type { LoadContext, Release } from '../../snapshot.ts';
import { Day } from '../day.ts';
import { ifThere, NOT_SERVED, orProblem } from '../partial.ts';
import { hostConfig, tokenVariable } from './cli-config.ts';
import type { RegistryPackage } from './package-address.ts';

const Services = v.object({ 'providers.v1': v.optional(v.string()), 'modules.v1': v.optional(v.string()) });

const Versions = v.object({ versions: v.nullable(v.array(v.object({ version: v.string() })), []) });
const ModuleVersions = v.object({ modules: v.array(Versions) });

const Sourced = v.object({ source: v.nullish(v.string()) });
const Details = v.object({
  data: v.object({ attributes: Sourced }),
  included: v.optional(v.array(v.object({ attributes: v.object({ version: v.string(), 'published-at': Day }) })), []),
});

const Download = v.pipe(v.string(), v.parseJson(), v.object({ location: v.string() }));

export interface PackageApi {
  client: Client;
  /** Empty for a package that the registry does not have. */
  versions(): Promise<string[]>;
  /** What HashiCorp's registry tells beyond the protocol. */
  details(): Promise<{ repository?: string | null; releases: Release[] }>;
  /** Where a module's code is: a git address, or the URL of an archive. */
  location(version: string): Promise<string | undefined>;
}

export async function openPackage({ host, kind, name }: RegistryPackage, context: LoadContext): Promise<PackageApi> {
  const config = await hostConfig(host, context.settings);
  const token = context.untrusted ? undefined : config.token?.trim();
  const advice = context.untrusted
    ? 'A registry that a project names is sent no token. Add the package to the library yourself.'
    : `Check the token for ${host}, in ${tokenVariable(host)} or from "terraform login".`;
  const service = { authorization: token && `Bearer ${token}`, advice, isApi: true };

  const discovery = new URL(`https://${host}/.well-known/terraform.json`);
  const configured = config.services?.[`${kind}.v1`];
  // The user's own `host` block may move the registry, token and all. The registry itself may not move the token.
  const home = configured && /^https?:/.test(configured) && URL.canParse(configured) ? new URL(configured) : discovery;
  const client = createClient({ ...service, url: home.origin }, context);
  const root = configured ?? (await ifThere(client.json(discovery, Services)))?.[`${kind}.v1`];
  if (!root) throw new RelnotesError('not-found', `${host} is not a registry of ${kind}.`);
  const base = linkedUrl(`${root.replace(/\/?$/, '/')}${name}`, home).href;

  return {
    client,

    async versions() {
      const url = `${base}/versions`;
      const found =
        kind === 'providers'
          ? await ifThere(client.json(url, Versions))
          : (await ifThere(client.json(url, ModuleVersions)))?.modules[0];
      return found?.versions.map(({ version }) => version.replace(/^v/, '')) ?? [];
    },

    async details() {
      const url = `${base.replace(`/v1/${kind}/`, `/v2/${kind}/`)}?include=${kind.slice(0, -1)}-versions`;
      // This endpoint is undocumented, so nothing depends on it.
      const details = await orProblem(client.json(url, Details, { optional: true }), 'Dates', []);
      const releases = details?.included.map(({ attributes }) => ({
        version: attributes.version,
        date: attributes['published-at'],
      }));
      const repository =
        details?.data.attributes.source || (await ifThere(client.json(base, Sourced), NOT_SERVED))?.source;
      return { repository, releases: releases ?? [] };
    },

    async location(version) {
      const reply = await client.get(`${base}/${encodeURIComponent(version)}/download`);
      const json = v.safeParse(Download, String(reply.body));
      const location = json.success ? json.output.location : reply.headers.get('x-terraform-get');
      return location && /^\.{0,2}\//.test(location) ? linkedUrl(location, reply.url).href : (location ?? undefined);
    },
  };
}
