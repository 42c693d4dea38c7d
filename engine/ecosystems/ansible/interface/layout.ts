/** Where a collection, or ansible-core, keeps what describes it. */

import { LIMITS } from '../../../../parsers/limits.ts';
import type { Requirement } from '../../../../parsers/interface/model.ts';
import { rememberingFiles } from '../../../../parsers/remember.ts';
import { parseYaml, yamlAt, yamlPairs, yamlText, type YamlNode } from '../../../../parsers/yaml-tree.ts';
import { once, parsing, withListings } from '../../../interface/package.ts';
import { COLLECTION_MANIFESTS } from '../../../sources/manifest.ts';
import { pathIn, subtree, type Tree } from '../../../sources/tree.ts';

export const CORE = 'ansible.builtin';

export interface Layout {
  tree: Tree;
  /** Absent where there is no manifest. */
  name?: string;
  /** Given for a built collection only: a checkout's `galaxy.yml` often names the next one. */
  version?: string;
  dependencies: Requirement[];
  /** The files of a plugin type, by the plugin's name. One in a subfolder has a dotted name. */
  plugins(type: string): Promise<ReadonlyMap<string, string[]>>;
  runtime(): Promise<YamlNode | undefined>;
}

/** Editors' backups and the like are no plugins. A module may be a program with no extension. */
const PLUGIN_FILE = /^(?!__init__\.)(\w[\w-]*)(?:\.(?:py|ps1|ya?ml|sh))?$/;

const rootOf = rememberingFiles((text) => parseYaml(text)[0], 3_000_000);

export async function layoutOf(files: Tree): Promise<Layout> {
  const whole = withListings(files);
  const has = async (folder: string, name: string): Promise<boolean> =>
    (await whole.list(folder)).some((entry) => entry.name === name);
  const root = (await has('', 'lib')) && (await has('lib/ansible', 'release.py')) ? 'lib/ansible' : '';
  const isCore = (await has(root, 'release.py')) && (await has(root, 'modules'));
  const tree = subtree(whole, root);
  const yaml = async (file: string): Promise<YamlNode | undefined> => {
    const text = await tree.read(file);
    return parsing(file, () => rootOf(text ?? ''));
  };

  const listed = new Set((await tree.list('')).map(({ name }) => name));
  const manifest = COLLECTION_MANIFESTS.find((file) => listed.has(file));
  const said = manifest ? await yaml(manifest) : undefined;
  const built = yamlAt(said, 'collection_info');
  const [namespace, name] = ['namespace', 'name'].map((key) => yamlText(built ?? said, key));

  async function addPlugins(plugins: Map<string, string[]>, folder: string, prefix: string[]): Promise<void> {
    for (const entry of await tree.list(folder)) {
      const stem = PLUGIN_FILE.exec(entry.name)?.[1];
      if (stem === undefined || stem === '__pycache__' || stem === 'README') continue;
      const place = pathIn(folder, entry.name);
      if (!entry.folder) {
        // Core marks a deprecated plugin with an underscore.
        const plugin = [...prefix, isCore ? stem.replace(/^_/, '') : stem].join('.');
        plugins.set(plugin, [...(plugins.get(plugin) ?? []), place]);
      } else if (prefix.length < LIMITS.nesting) await addPlugins(plugins, place, [...prefix, stem]);
    }
  }

  return {
    tree,
    name: isCore ? CORE : namespace && name && `${namespace}.${name}`,
    version: yamlText(built, 'version'),
    dependencies: yamlPairs(yamlAt(built ?? said, 'dependencies')).map(({ key, value }) => ({
      name: key,
      constraint: yamlText(value) ?? '*',
    })),
    plugins: once(async (type) => {
      const plugins = new Map<string, string[]>();
      await addPlugins(plugins, isCore && type === 'modules' ? type : `plugins/${type}`, []);
      return plugins;
    }),
    runtime: once(() => yaml(isCore ? 'config/ansible_builtin_runtime.yml' : 'meta/runtime.yml')),
  };
}
