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
const TRUE = /^(?:true|yes|y|t|on|1)$/i;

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
  const { env } = settings;
  const config = await readAnsibleConfig(settings);
  const general = (variable: string, key: string): string | undefined => env[variable] || config.get('galaxy', key);
  const defaults: Record<string, string | undefined> = {
    timeout: general('ANSIBLE_GALAXY_SERVER_TIMEOUT', 'server_timeout'),
    validate_certs: TRUE.test(general('ANSIBLE_GALAXY_IGNORE', 'ignore_certs') ?? '') ? 'no' : undefined,
  };
  const serverAt = (url: string): GalaxyServer => serverOf('', (key) => (key === 'url' ? url : defaults[key]));
  const serverNamed = (id: string): GalaxyServer =>
    serverOf(id, (key) => env[variableOf(id, key)]?.trim() || config.get(`galaxy_server.${id}`, key) || defaults[key]);

  const ids = general('ANSIBLE_GALAXY_SERVER_LIST', 'server_list')?.match(/[^,\s"']+/g);
  const configured = ids?.map(serverNamed) ?? [serverAt(general('ANSIBLE_GALAXY_SERVER', 'server') ?? PUBLIC_GALAXY)];
  const isOnly = ({ id, url }: GalaxyServer): boolean => id === only || url === only || url === `${only}api/`;
  const chosen = configured.find(isOnly) ?? (only?.includes('://') ? serverAt(only) : undefined);
  return chosen ? [chosen] : configured;
}

function serverOf(id: string, option: Option): GalaxyServer {
  const url = urlOption(id, option, 'url');
  const checksCertificates = !FALSE.test(option('validate_certs') ?? '');
  const advice = id
    ? `Check the token for ${id}, in ${variableOf(id, 'token')} or your own ansible.cfg.`
    : 'To send a token, name the server in the server_list of your own ansible.cfg.';
  const service = { advice, checksCertificates, timeout: Number(option('timeout')), isApi: true };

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
