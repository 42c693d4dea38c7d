/** Finds and reads `ansible.cfg` as Ansible does. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { iniValue, parseIni } from '../../parsers/project/ansible/ini.ts';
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
  const values = parseIni(file ? await readTextFile(file) : '');
  const get = (section: string, key: string): string | undefined =>
    unquoted(iniValue(values, section, key)) || undefined;

  /** `keys` are an option's names, the current one first. */
  function paths(keys: string[], defaults: string[]): string[] {
    const fromEnv = keys.map((key) => env[`ANSIBLE_${key.toUpperCase()}`]).find(Boolean);
    const list = fromEnv ?? keys.map((key) => get('defaults', key)).find(Boolean);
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
    // ansible-core reads the plural up to 2.18.
    collectionsPaths: paths(['collections_path', 'collections_paths'], collections).map((folder) =>
      path.basename(folder) === 'ansible_collections' ? path.dirname(folder) : folder,
    ),
    rolesPaths: paths(['roles_path'], roles),
  };
}

function unquoted(value: string | undefined): string | undefined {
  return value?.replace(/^(["'])(.*)\1$/s, '$2');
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
