/** Where ansible-core sends the short names of plugins that have moved to collections. */

import type { Route } from './ansible-file.ts';

export type Router = (type: string, name: string) => Route | undefined;

/** By type and collection: its names with spaces between them, as `short=new` where the collection has another. */
export type RoutingTable = Record<string, Record<string, string>>;

let loading: Promise<Router> | undefined;

/** `build/core-routing.ts` writes the table. */
export function loadCoreRouter(): Promise<Router> {
  loading ??= import('./core-routing.json', { with: { type: 'json' } }).then((data) => routerOf(data.default.plugins));
  return loading;
}

function routerOf(table: RoutingTable): Router {
  const routes = new Map<string, Route>();
  for (const [type, collections] of Object.entries(table)) {
    for (const [collection, names] of Object.entries(collections)) {
      for (const word of names.split(' ')) {
        const [short = '', name = short] = word.split('=');
        routes.set(`${type} ${short}`, { collection, name });
      }
    }
  }
  return (type, name) => routes.get(`${type} ${name}`);
}
