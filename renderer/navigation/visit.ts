/** The current step of the browser's history. Plain `<a href={hrefOf(route)}>` links need nothing more. */

import { create } from 'zustand';
import { hrefOf, routeOf, type Route, type RouteOf } from './route.ts';

export interface Visit<Of extends Route = Route> {
  /** The same after Back, Forward or a reload, and different after any other move. */
  id: string;
  route: Of;
}

export const useVisit = create<Visit>(currentVisit);

const TYPING_PAUSE_MS = 300;

/** Set while the URL lags behind what has been typed. */
let urlTimer: number | undefined;

addEventListener('popstate', () => {
  stopUrlTimer();
  useVisit.setState(currentVisit(), true);
});
// A click on a link takes the focus from the field first.
addEventListener('focusout', writeTypedUrl);

export function navigate(route: Route, { replace = false }: { replace?: boolean } = {}): void {
  writeTypedUrl();
  const { id, href } = show(route);
  if (replace || href === location.hash) history.replaceState(id, '', href);
  else history.pushState(id, '', href);
}

/** Replaces the current step. The URL follows at a pause: writing it is a fifth of the wait for a key's hits. */
export function typeOn(route: Route): void {
  show(route);
  stopUrlTimer();
  urlTimer = window.setTimeout(writeTypedUrl, TYPING_PAUSE_MS);
}

export function isVisitTo<View extends Route['view']>(visit: Visit, ...views: View[]): visit is Visit<RouteOf<View>> {
  return views.some((view) => view === visit.route.view);
}

function show(route: Route): { id: string; href: string } {
  const [id, href] = [newId(), hrefOf(route)];
  // Read back, so that a view has one spelling however it was reached.
  useVisit.setState({ id, route: routeOf(href) }, true);
  return { id, href };
}

function writeTypedUrl(): void {
  if (urlTimer === undefined) return;
  stopUrlTimer();
  const { id, route } = useVisit.getState();
  history.replaceState(id, '', hrefOf(route));
}

function stopUrlTimer(): void {
  clearTimeout(urlTimer);
  urlTimer = undefined;
}

function currentVisit(): Visit {
  if (typeof history.state !== 'string') history.replaceState(newId(), '');
  return { id: history.state as string, route: routeOf(location.hash) };
}

function newId(): string {
  return Math.random().toString(36).slice(2);
}
