/**
 * Writes the table of short names from an installed ansible-core:
 * `npx tsx build/core-routing.ts …/site-packages/ansible`
 */

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RoutingTable } from '../parsers/project/ansible/routing.ts';
import { parseYaml, yamlAt, yamlPairs, yamlText } from '../parsers/yaml-tree.ts';

/** A project never names these. An action goes by the name of its module. */
const UNNAMED_TYPES = ['module_utils', 'doc_fragments', 'action'];

const [core] = process.argv.slice(2);
if (!core) throw new Error('Give the folder of the Python package `ansible`.');
const read = (file: string): string => readFileSync(path.join(core, file), 'utf8');

const plugins: RoutingTable = {};
const [runtime] = parseYaml(read('config/ansible_builtin_runtime.yml'));
for (const { key: type, value } of yamlPairs(yamlAt(runtime, 'plugin_routing'))) {
  if (UNNAMED_TYPES.includes(type)) continue;
  for (const [short, route] of new Map(yamlPairs(value).map((pair) => [pair.key, pair.value]))) {
    const [, collection, name] = /^(\w+\.\w+)\.(.+)$/.exec(yamlText(route, 'redirect') ?? '') ?? [];
    // `testns` is for core's own tests.
    if (!collection || /^(?:testns\.|ansible\.builtin$)/.test(collection)) continue;
    const collections = (plugins[type] ??= {});
    collections[collection] = `${collections[collection] ?? ''} ${name === short ? short : `${short}=${name}`}`.trim();
  }
}
const version = /__version__ = '(.+)'/.exec(read('release.py'))?.[1];
const table = new URL('../parsers/project/ansible/core-routing.json', import.meta.url);
writeFileSync(table, `${JSON.stringify({ version, plugins }, null, 2)}\n`);
