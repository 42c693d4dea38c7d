/** What the user's own Terraform and OpenTofu configuration says about one registry host. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { itemNamed } from '../../../../parsers/project/terraform/hcl.ts';
import { loadHclReader } from '../../../project/load-hcl.ts';
import { userPath, type Settings } from '../../../settings.ts';
import { readTextFile } from '../../../text-file.ts';

interface HostConfig {
  token?: string;
  /** From a `host` block, which stands in for service discovery. */
  services?: Record<string, string | undefined>;
}

const JsonConfig = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ credentials: v.record(v.string(), v.object({ token: v.optional(v.string()) })) }),
);

export async function hostConfig(host: string, settings: Settings): Promise<HostConfig> {
  const config: HostConfig = { token: tokenFromEnv(host, settings.env) };
  for (const file of configFiles(settings).filter(existsSync)) {
    const text = await readTextFile(file);
    if (!text.toLowerCase().includes(host)) continue;
    const found = text.trimStart().startsWith('{') ? fromJson(text, host) : await fromHcl(text, host);
    config.token ||= found.token;
    config.services ??= found.services;
  }
  return config;
}

/** `TF_TOKEN_my__registry_example_com` is for my-registry.example.com. */
export function tokenVariable(host: string): string {
  return `TF_TOKEN_${host.replaceAll('-', '__').replaceAll('.', '_')}`;
}

/** Reads the host from each name. Going the other way, `a_b.example` would be given the token of `a.b.example`. */
function tokenFromEnv(host: string, env: Settings['env']): string | undefined {
  const hostOf = (name: string): string | undefined =>
    /^TF_TOKEN_(.+)/.exec(name)?.[1]?.replaceAll('__', '-').replaceAll('_', '.').toLowerCase();
  return Object.entries(env).find(([name]) => hostOf(name) === host)?.[1];
}

function configFiles(settings: Settings): string[] {
  const { TF_CLI_CONFIG_FILE, APPDATA, XDG_CONFIG_HOME } = settings.env;
  const xdg = path.join(XDG_CONFIG_HOME || '~/.config', 'opentofu');
  const inAppData = (...names: string[]): string[] => (APPDATA ? names.map((name) => path.join(APPDATA, name)) : []);
  const usual = ['~/.tofurc', '~/.terraformrc', path.join(xdg, 'tofurc'), ...inAppData('tofu.rc', 'terraform.rc')];
  return [
    ...(TF_CLI_CONFIG_FILE ? [TF_CLI_CONFIG_FILE] : usual),
    '~/.terraform.d/credentials.tfrc.json',
    path.join(xdg, 'credentials.tfrc.json'),
    ...inAppData('terraform.d/credentials.tfrc.json'),
  ].map((file) => userPath(file, settings));
}

function fromJson(text: string, host: string): HostConfig {
  const json = v.safeParse(JsonConfig, text);
  const hosts = json.success ? Object.entries(json.output.credentials) : [];
  return { token: hosts.find(([name]) => name.toLowerCase() === host)?.[1].token };
}

async function fromHcl(text: string, host: string): Promise<HostConfig> {
  const readHcl = await loadHclReader();
  const items = readHcl(text).items.filter(({ labels }) => labels[0]?.toLowerCase() === host);
  const credentials = itemNamed({ items }, 'credentials');
  const block = itemNamed({ items }, 'host');
  const services = block && itemNamed(block, 'services');
  return {
    token: credentials && itemNamed(credentials, 'token')?.text,
    services: services && Object.fromEntries(services.items.map((item) => [item.name, item.text])),
  };
}
