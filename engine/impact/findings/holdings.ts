/** A collection's plugin lists and `meta/runtime.yml`, ready for look-ups. */

import { parseYaml, yamlAt, yamlPairs, yamlText, type YamlNode } from '../../../parsers/yaml-tree.ts';
import type { Inventory } from '../../sources/snapshot.ts';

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

export interface Holdings {
  version: string;
  /** By `type:name`, as `subjectKeyOf` makes it. Absent where the source could not tell. */
  plugins?: ReadonlySet<string>;
  routes?: ReadonlyMap<string, Route>;
  /** Every name in either, of any type. */
  names: ReadonlySet<string>;
  requiresAnsible?: string;
}

/** Throws a `YamlError` where the routing cannot be read. */
export function holdingsOf({ version, runtime, plugins }: Inventory): Holdings {
  const root = runtime === undefined ? undefined : parseYaml(runtime)[0];
  const routes = new Map<string, Route>();
  for (const { key: type, value: routed } of yamlPairs(yamlAt(root, 'plugin_routing'))) {
    for (const { key: name, value } of yamlPairs(routed)) {
      const [deprecation, tombstone] = [noticeOf(yamlAt(value, 'deprecation')), noticeOf(yamlAt(value, 'tombstone'))];
      routes.set(`${type}:${name}`, { redirect: yamlText(value, 'redirect'), deprecation, tombstone });
    }
  }
  const listed = Object.entries(plugins ?? {}).flatMap(([type, names]) => names.map((name) => `${type}:${name}`));
  const groups = yamlPairs(yamlAt(root, 'action_groups')).map(({ key }) => `group:${key}`);
  return {
    version,
    plugins: plugins && new Set([...listed, ...groups]),
    routes: root && routes,
    names: new Set([...listed, ...routes.keys()].map((key) => key.slice(key.indexOf(':') + 1))),
    requiresAnsible: yamlText(root, 'requires_ansible'),
  };
}

/** A module may be no more than an action plugin. Undefined where there is no list. */
export function hasPlugin(holdings: Holdings | undefined, type: string, name: string): boolean | undefined {
  const { plugins } = holdings ?? {};
  return plugins && (plugins.has(`${type}:${name}`) || (type === 'modules' && plugins.has(`action:${name}`)));
}

/** The name that a redirect leads to, where that is in the same collection. */
export function renamedTo(route: Route | undefined, collection: string): string | undefined {
  const prefix = `${collection}.`;
  return route?.redirect?.startsWith(prefix) ? route.redirect.slice(prefix.length) : undefined;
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
