/** Connections, made through the proxies and with the certificate authorities that the environment names. */

import { existsSync, readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { EnvHttpProxyAgent, type Dispatcher } from 'undici';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Settings } from '../settings.ts';
import { readFailure } from '../text-file.ts';

type Env = Settings['env'];

const CA_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE'];

const checking = new WeakMap<Env, Dispatcher>();
const trusting = new WeakMap<Env, Dispatcher>();

/** One for each environment, so that connections are reused. Idle ones do not keep the process alive. */
export function dispatcherFor(env: Env, checksCertificates: boolean): Dispatcher {
  const made = checksCertificates ? checking : trusting;
  const dispatcher = made.get(env) ?? createDispatcher(env, checksCertificates);
  made.set(env, dispatcher);
  return dispatcher;
}

function createDispatcher(env: Env, rejectUnauthorized: boolean): Dispatcher {
  const secureContext = authorities(env);
  return new EnvHttpProxyAgent({
    httpProxy: proxyUrl(env, 'HTTP_PROXY'),
    httpsProxy: proxyUrl(env, 'HTTPS_PROXY'),
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    // Most proxies tunnel to port 443 only.
    proxyTunnel: false,
    proxyTls: { secureContext },
    requestTls: { secureContext, rejectUnauthorized },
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
