/** Finds and reads `ansible.cfg` as Ansible does. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'ini';
import { userPath, type Settings } from '../settings.ts';
import { readTextFile } from '../text-file.ts';
import { isFolder } from './folder-tree.ts';

export interface AnsibleConfig {
  /** A value of the file: `get('galaxy_server.hub', 'url')`. The environment is not consulted. */
  get(section: string, key: string): string | undefined;
  /** The folders that hold `ansible_collections`, from the environment, else the file, else the default. */
  collectionsPaths: string[];
  rolesPaths: string[];
}

/**
 * Without `project`, only the user's own configuration is read, and not an `ansible.cfg` in the current folder:
 * that one may be someone else's, and must not say where a token goes.
 */
export async function readAnsibleConfig(settings: Settings, project?: string): Promise<AnsibleConfig> {
  const { env, cwd } = settings;
  const file = findConfig(settings, project);
  const values: unknown = parse(file ? asPlainIni(await readTextFile(file)) : '');

  function get(section: string, key: string): string | undefined {
    // The parser nests `[a.b]` under `a`, and makes booleans of `true` and `false`.
    const value = [...section.split('.'), key].reduce(valueAt, values);
    return typeof value === 'string' || typeof value === 'boolean' ? String(value) || undefined : undefined;
  }

  function paths(variable: string, key: string, defaults: string[]): string[] {
    const fromEnv = env[variable];
    const list = fromEnv || get('defaults', key);
    const base = fromEnv || !file ? cwd : path.dirname(file);
    // A colon after a lone letter is a Windows drive's.
    const entries = list?.split(/(?<!(?:^|:)[A-Za-z]):|:(?![\\/])/).filter(Boolean) ?? defaults;
    return entries.map((entry) => configuredPath(entry.trim(), { ...settings, cwd: base }));
  }

  const home = env.ANSIBLE_HOME || get('defaults', 'home') || '~/.ansible';
  const collections = [`${home}/collections`, '/usr/share/ansible/collections'];
  const roles = [`${home}/roles`, '/usr/share/ansible/roles', '/etc/ansible/roles'];
  return {
    get,
    collectionsPaths: paths('ANSIBLE_COLLECTIONS_PATH', 'collections_path', collections).map((folder) =>
      path.basename(folder) === 'ansible_collections' ? path.dirname(folder) : folder,
    ),
    rolesPaths: paths('ANSIBLE_ROLES_PATH', 'roles_path', roles),
  };
}

/** Ansible also takes `key: value`, and only a `;` after a space starts a comment, so a password may hold `#`. */
function asPlainIni(text: string): string {
  return text.replace(/^(\w+) *:/gm, '$1 =').replace(/#|(?<=\S);/g, '\\$&');
}

function findConfig(settings: Settings, project: string | undefined): string | undefined {
  const { env, cwd } = settings;
  const named = env.ANSIBLE_CONFIG && configuredPath(env.ANSIBLE_CONFIG, settings);
  return [
    named && isFolder(named) ? path.join(named, 'ansible.cfg') : named,
    project && path.resolve(cwd, project, 'ansible.cfg'),
    userPath('~/.ansible.cfg', settings),
    '/etc/ansible/ansible.cfg',
  ].find((file) => file && existsSync(file));
}

function configuredPath(text: string, settings: Settings): string {
  const lookUp = (whole: string, bare?: string, braced?: string): string => settings.env[bare ?? braced ?? ''] ?? whole;
  return userPath(text.replace(/\$(?:(\w+)|\{(\w+)\})/g, lookUp), settings);
}

function valueAt(parent: unknown, key: string): unknown {
  return typeof parent === 'object' && parent !== null ? (parent as Record<string, unknown>)[key] : undefined;
}
