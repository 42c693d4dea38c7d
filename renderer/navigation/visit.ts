/** The current step of the browser's history. Plain `<a href={hrefOf(route)}>` links need nothing more. */

import { create } from 'zustand';
import { hrefOf, routeOf, type Route, type RouteOf } from './route.ts';

export interface Visit<Of extends Route = Route> {
  /** The same after Back, Forward or a reload, and different after any other move. */
  id: string;
  route: Of;
}

export const useVisit = create<Visit>(currentVisit);

addEventListener('popstate', () => useVisit.setState(currentVisit(), true));

export function navigate(route: Route, { replace = false }: { replace?: boolean } = {}): void {
  const href = hrefOf(route);
  const id = newId();
  // Read back, so that a view has one spelling however it was reached.
  useVisit.setState({ id, route: routeOf(href) }, true);
  if (replace || href === location.hash) history.replaceState(id, '', href);
  else history.pushState(id, '', href);
}

export function isVisitTo<View extends Route['view']>(visit: Visit, ...views: View[]): visit is Visit<RouteOf<View>> {
  return views.some((view) => view === visit.route.view);
}

function currentVisit(): Visit {
  if (typeof history.state !== 'string') history.replaceState(newId(), '');
  return { id: history.state as string, route: routeOf(location.hash) };
}

function newId(): string {
  return Math.random().toString(36).slice(2);
}
