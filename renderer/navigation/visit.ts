/** The current step of the browser's history. Plain `<a href={hrefOf(route)}>` links need nothing more. */

import { create } from 'zustand';
import { setAddress } from './address.ts';
import { hrefOf, routeOf, type Route, type RouteOf } from './route.ts';

export interface Visit<Of extends Route = Route> {
  /** The same after Back, Forward or a reload, and different after any other move. */
  id: string;
  route: Of;
}

export const useVisit = create<Visit>(currentVisit);

addEventListener('popstate', () => useVisit.setState(currentVisit(), true));
addEventListener('click', followLink);

export function navigate(route: Route, { replace = false }: { replace?: boolean } = {}): void {
  const href = hrefOf(route);
  const id = newId();
  setAddress({ id, href, replace });
  // Read back, so that a view has one spelling however it was reached.
  useVisit.setState({ id, route: routeOf(href) }, true);
}

export function isVisitTo<View extends Route['view']>(visit: Visit, ...views: View[]): visit is Visit<RouteOf<View>> {
  return views.some((view) => view === visit.route.view);
}

/** The browser would change the address before anything else. */
function followLink(event: MouseEvent): void {
  const href = event.target instanceof Element && event.target.closest('a[href^="#/"]')?.getAttribute('href');
  if (!href || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(routeOf(href));
}

function currentVisit(): Visit {
  if (typeof history.state !== 'string') history.replaceState(newId(), '');
  return { id: history.state as string, route: routeOf(location.hash) };
}

function newId(): string {
  return Math.random().toString(36).slice(2);
}
