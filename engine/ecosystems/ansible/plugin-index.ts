/** A collection's plugin lists and `meta/runtime.yml`, ready for look-ups. */

import { parseYaml, yamlAt, yamlPairs, yamlText, type YamlNode } from '../../../parsers/yaml-tree.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { isSourceFailure } from '../../failure.ts';
import type { Plan } from '../../impact/plan.ts';
import type { Inventory } from '../../sources/snapshot.ts';
import type { Task } from '../../task.ts';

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
  version: string;
  /** By `type:name`, as a subject's key is. Absent where the source could not tell. */
  plugins?: ReadonlySet<string>;
  routes?: ReadonlyMap<string, Route>;
  /** Every name in either, of any type. */
  names: ReadonlySet<string>;
  requiresAnsible?: string;
}

/** At the two ends of a range. `unchecked` says why one that the source should have could not be read. */
interface Indexes {
  before?: PluginIndex;
  after?: PluginIndex;
  unchecked: string[];
}

const known = new WeakMap<object, Indexes>();

export async function indexesOf({ diff, notes, versions }: Plan, task: Task): Promise<Indexes> {
  const indexes = (diff && known.get(diff)) ?? { unchecked: [] };
  if (!diff || known.has(diff)) return indexes;
  known.set(diff, indexes);
  async function indexAt(version: string): Promise<PluginIndex | undefined> {
    let failure: string | undefined;
    for (const source of notes?.sources ?? []) {
      try {
        const inventory = await source.inventory(version, task);
        if (inventory) return indexOf(inventory);
      } catch (error) {
        if (!isSourceFailure(error)) throw error;
        failure ??= error.message;
      }
    }
    if (failure) indexes.unchecked.push(`The plugins and routing of ${version} could not be read. ${failure}`);
    return undefined;
  }
  // For a target past the notes, what is gone by their end is gone still.
  const last = versions[0] !== undefined && compareVersions(versions[0], diff.to) < 0 ? versions[0] : diff.to;
  indexes.before = await indexAt(diff.from);
  indexes.after = last === diff.from ? indexes.before : await indexAt(last);
  return indexes;
}

/** Throws a `YamlError` where the routing cannot be read. */
function indexOf({ version, runtime, plugins }: Inventory): PluginIndex {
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
export function hasPlugin(index: PluginIndex | undefined, type: string, name: string): boolean | undefined {
  const { plugins } = index ?? {};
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
