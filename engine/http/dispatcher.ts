/** Connections, made through the proxies and with the certificate authorities that the environment names. */

import { existsSync, readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { EnvHttpProxyAgent, Pool, type Dispatcher } from 'undici';
import { RelnotesError } from '../../parsers/errors.ts';
import { cached } from '../../parsers/remember.ts';
import type { Settings } from '../settings.ts';
import { readFailure } from '../text-file.ts';

type Env = Settings['env'];

const CA_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE'];

/** Further requests to a server wait for one of these. */
const CONNECTIONS_PER_ORIGIN = 8;
/** Node gives each of a host's addresses 250 ms, which is less than the round trip to a distant one. */
const ADDRESS_ATTEMPT_MS = 2500;

export interface ConnectionOptions {
  checksCertificates: boolean;
  /** Seconds of silence. */
  timeout: number;
}

const dispatchers = new WeakMap<Env, Map<string, Dispatcher>>();

/** Kept for each environment, so that connections are reused. Idle ones do not keep the process alive. */
export function dispatcherFor(env: Env, options: ConnectionOptions): Dispatcher {
  const made = cached(dispatchers, env, () => new Map());
  return cached(made, `${options.checksCertificates} ${options.timeout}`, () => createDispatcher(env, options));
}

function createDispatcher(env: Env, options: ConnectionOptions): Dispatcher {
  const timeout = Math.ceil(options.timeout * 1000);
  const connect = { secureContext: authorities(env), timeout, autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS };
  // Given to the agent, these would not reach the connections that it makes to a proxy.
  const pool = (origin: string | URL, given: object, connections?: number): Dispatcher =>
    new Pool(origin, { ...given, connections, headersTimeout: timeout, bodyTimeout: timeout });
  return new EnvHttpProxyAgent({
    httpProxy: proxyUrl(env, 'HTTP_PROXY'),
    httpsProxy: proxyUrl(env, 'HTTPS_PROXY'),
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    // Most proxies tunnel to port 443 only.
    proxyTunnel: false,
    proxyTls: connect,
    requestTls: { ...connect, rejectUnauthorized: options.checksCertificates },
    factory: (origin, given) => pool(origin, given, CONNECTIONS_PER_ORIGIN),
    clientFactory: pool,
  });
}

/** Empty for no proxy: given undefined, undici would look in `process.env`. */
function proxyUrl(env: Env, variable: string): string {
  const value = env[variable.toLowerCase()] || env[variable];
  if (!value) return '';
  const url = value.includes('://') ? value : `http://${value}`;
  if (/^https?:/i.test(url) && URL.canParse(url)) return url;
  throw new RelnotesError('usage', `${variable} is not the address of an HTTP or HTTPS proxy.`);
}

function authorities(env: Env): SecureContext | undefined {
  const files = [...new Set(CA_VARIABLES.map((variable) => env[variable] ?? ''))].filter(existsSync);
  return files.length > 0 ? createSecureContext({ ca: [...rootCertificates, ...files.map(readAuthority)] }) : undefined;
}

function readAuthority(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw readFailure(error, file);
  }
}
