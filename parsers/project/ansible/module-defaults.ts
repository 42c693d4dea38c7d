/** The options that a task has from `module_defaults`, in its own file or in one that loads it. */

import { groupBy } from '../../grouping.ts';
import type { Option } from '../model.ts';
import type { ModuleDefaults } from './ansible-file.ts';
import { roleFolderOf } from './file-kind.ts';

/** A file loads another, or a role's folder, with these defaults in force. */
export interface Load {
  from: string;
  to: string;
  defaults: ModuleDefaults[];
}

/** Core sends these groups to a collection that does not have the group's name in its own. */
const CORE_GROUPS: Readonly<Record<string, string>> = {
  gcp: 'google.cloud',
  k8s: 'kubernetes.core',
  os: 'openstack.cloud',
};
const MAX_WAYS = 16;

/** The defaults that a file inherits, for each way of reaching it that gives others. Outermost first. */
export function inheritedDefaults(loads: Load[]): (file: string) => ModuleDefaults[][] {
  if (loads.every(({ defaults }) => defaults.length === 0)) return () => [[]];
  const loaders = groupBy(loads, ({ to }) => [to]);
  const known = new Map<string, ModuleDefaults[][]>();
  return function inherited(file: string): ModuleDefaults[][] {
    const earlier = known.get(file);
    if (earlier) return earlier;
    // A file may include itself.
    known.set(file, []);
    const direct = [file, roleFolderOf(file) ?? file].flatMap((each) => loaders.get(each) ?? []);
    const ways = direct.flatMap(({ from, defaults }) => inherited(from).map((outer) => [...outer, ...defaults]));
    const distinct = new Map(ways.map((way) => [placesKey(way.flatMap(({ options }) => options)), way]));
    known.set(file, distinct.size > 0 ? [...distinct.values()].slice(0, MAX_WAYS) : [[]]);
    return inherited(file);
  };
}

/** What each way gives a module of one of these collections, each result once. */
export function defaultOptions(ways: ModuleDefaults[][], module: string, collections: string[]): Option[][] {
  const applies = ({ name, isGroup }: ModuleDefaults): boolean =>
    isGroup ? collections.some((collection) => mayHold(name, collection)) : shortName(name) === shortName(module);
  const given = ways.map((way) => way.filter(applies).flatMap(({ options }) => options));
  return [...new Map(given.map((options) => [placesKey(options), options])).values()];
}

/** A group is its collection's, and one that is named for a product (`aws`) spans that product's collections. */
function mayHold(group: string, collection: string): boolean {
  return (
    group.startsWith(`${collection}.`) ||
    collection.split('.').includes(shortName(group)) ||
    CORE_GROUPS[group] === collection
  );
}

function placesKey(options: Option[]): string {
  return options.map(({ file, line, path }) => `${file}:${line}:${path}`).join();
}

function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
