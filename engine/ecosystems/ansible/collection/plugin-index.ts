/** A collection's plugin lists and `meta/runtime.yml`, ready for look-ups. */

import { rememberingLast } from '../../../../parsers/remember.ts';
import { yamlAt, yamlPairs, yamlText, type YamlNode } from '../../../../parsers/yaml-tree.ts';
import type { Layout } from '../interface/layout.ts';

export interface Notice {
  text?: string;
  version?: string;
  date?: string;
}

export interface Route {
  redirect?: string;
  deprecation?: Notice;
  tombstone?: Notice;
}

export interface PluginIndex {
  /** By `type:name`. Absent where the files hold no plugin or role at all. */
  plugins?: ReadonlySet<string>;
  routes: ReadonlyMap<string, Route>;
  /** Every name in either, of any type. */
  names: ReadonlySet<string>;
  requiresAnsible?: string;
}

/** Folders under `plugins/` whose files are not named for what a playbook can use. */
const SUPPORT_CODE = /^(?:[._]|doc_fragments$|\w*utils$)/;

const routesIn = rememberingLast((root: YamlNode): ReadonlyMap<string, Route> => {
  const routes = new Map<string, Route>();
  for (const { key: type, value: routed } of yamlPairs(yamlAt(root, 'plugin_routing'))) {
    for (const { key: name, value } of yamlPairs(routed)) {
      const [deprecation, tombstone] = [noticeOf(yamlAt(value, 'deprecation')), noticeOf(yamlAt(value, 'tombstone'))];
      routes.set(`${type}:${name}`, { redirect: yamlText(value, 'redirect'), deprecation, tombstone });
    }
  }
  return routes;
});

export async function readPluginIndex({ tree, plugins, runtime }: Layout): Promise<PluginIndex> {
  const root = await runtime();
  const routes = root ? routesIn(root) : new Map<string, Route>();
  const foldersIn = async (folder: string): Promise<string[]> =>
    (await tree.list(folder)).filter((entry) => entry.folder && !SUPPORT_CODE.test(entry.name)).map(({ name }) => name);
  const listed: string[] = [];
  for (const type of new Set(['modules', ...(await foldersIn('plugins'))]))
    for (const name of (await plugins(type)).keys()) listed.push(`${type}:${name}`);
  const roles = (await foldersIn('roles')).map((name) => `role:${name}`);
  const groups = yamlPairs(yamlAt(root, 'action_groups')).map(({ key }) => `group:${key}`);
  return {
    plugins: listed.length + roles.length > 0 ? new Set([...listed, ...roles, ...groups]) : undefined,
    routes,
    names: new Set([...listed, ...routes.keys()].map((key) => key.slice(key.indexOf(':') + 1))),
    requiresAnsible: yamlText(root, 'requires_ansible'),
  };
}

/** A module may be no more than an action plugin. Undefined where there is no list. */
export function hasPlugin(index: PluginIndex | undefined, type: string, name: string): boolean | undefined {
  const { plugins } = index ?? {};
  return plugins && (plugins.has(`${type}:${name}`) || (type === 'modules' && plugins.has(`action:${name}`)));
}

/** `community.aws.sns` as its collection and its name there. */
export function splitName(qualified: string): { collection: string; name: string } {
  const steps = qualified.split('.');
  return { collection: steps.slice(0, 2).join('.'), name: steps.slice(2).join('.') };
}

function noticeOf(node: YamlNode | undefined): Notice | undefined {
  return (
    node && {
      text: yamlText(node, 'warning_text')?.replace(/\s+/g, ' ').trim(),
      version: yamlText(node, 'removal_version'),
      date: yamlText(node, 'removal_date'),
    }
  );
}
