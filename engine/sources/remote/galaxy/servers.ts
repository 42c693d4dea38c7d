/** The Galaxy servers that the user has configured. A project's own `ansible.cfg` has no say in this. */

import * as v from 'valibot';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { serverUrl } from '../../../../parsers/galaxy-address.ts';
import { basicAuthorization, createClient, type Client } from '../../../http/client.ts';
import type { HttpContext } from '../../../http/exchange.ts';
import type { Settings } from '../../../settings.ts';
import { readAnsibleConfig } from '../../ansible-config.ts';
import { decodePart } from '../code-hosts/place.ts';

const PUBLIC_GALAXY = 'https://galaxy.ansible.com/api/';
const FALSE = /^(?:false|no|n|f|off|0)$/i;

const Grant = v.object({ access_token: v.string() });

export interface GalaxyServer {
  /** Its name in `server_list`, or empty. */
  id: string;
  /** Ends in a slash, and holds no credentials. */
  url: string;
  /** Signs in, where that takes a request. */
  connect(context: HttpContext): Promise<Client>;
}

type Option = (key: string) => string | undefined;

/**
 * `only` picks one by its id or URL. A project may have named it, so a URL that is not configured gets no credentials.
 * An id that is not configured is the project's own, and stands for no server in particular.
 */
export async function galaxyServers(settings: Settings, only?: string): Promise<GalaxyServer[]> {
  const configured = await configuredServers(settings);
  const isOnly = ({ id, url }: GalaxyServer): boolean => id === only || url === only || url === `${only}api/`;
  const chosen = configured.find(isOnly) ?? (only?.includes('://') ? serverAt(only) : undefined);
  return chosen ? [chosen] : configured;
}

function serverAt(url: string): GalaxyServer {
  return serverOf('', (key) => (key === 'url' ? url : undefined));
}

async function configuredServers(settings: Settings): Promise<GalaxyServer[]> {
  const { env } = settings;
  const config = await readAnsibleConfig(settings);
  const ids = (env.ANSIBLE_GALAXY_SERVER_LIST || config.get('galaxy', 'server_list'))?.match(/[^,\s]+/g) ?? [];
  if (ids.length === 0) return [serverAt(env.ANSIBLE_GALAXY_SERVER || config.get('galaxy', 'server') || PUBLIC_GALAXY)];
  return ids.map((id) =>
    serverOf(id, (key) => env[variableOf(id, key)]?.trim() || config.get(`galaxy_server.${id}`, key)),
  );
}

function serverOf(id: string, option: Option): GalaxyServer {
  const url = urlOption(id, option, 'url');
  const checksCertificates = !FALSE.test(option('validate_certs') ?? '');
  const advice = id
    ? `Check the token for ${id}, in ${variableOf(id, 'token')} or your own ansible.cfg.`
    : 'To send a token, name the server in the server_list of your own ansible.cfg.';
  const service = { advice, checksCertificates, isApi: true };

  async function authorization(context: HttpContext): Promise<string | undefined> {
    const token = option('token');
    const user = option('username') ?? decodePart(url.username);
    if (user) return basicAuthorization(user, option('password') ?? decodePart(url.password));
    if (!option('auth_url')) return token && `Token ${token}`;
    const authUrl = urlOption(id, option, 'auth_url');
    const client = createClient({ ...service, url: authUrl.origin }, context);
    return `Bearer ${(await client.json(authUrl, Grant, { form: grantForm(option) })).access_token}`;
  }

  return {
    id,
    url: serverUrl(url),
    connect: async (context) =>
      createClient({ ...service, url: url.origin, authorization: await authorization(context) }, context),
  };
}

function grantForm(option: Option): Record<string, string> {
  const client_id = option('client_id') ?? 'cloud-services';
  const client_secret = option('client_secret');
  if (client_secret) return { grant_type: 'client_credentials', client_id, client_secret, scope: 'api.console' };
  return { grant_type: 'refresh_token', client_id, refresh_token: option('token') ?? '' };
}

function urlOption(id: string, option: Option, key: string): URL {
  const text = option(key) ?? '';
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text);
  throw new RelnotesError('usage', `The Galaxy server ${id && `${id} `}in your Ansible settings has no valid ${key}.`);
}

function variableOf(id: string, key: string): string {
  return `ANSIBLE_GALAXY_SERVER_${id}_${key}`.toUpperCase();
}
