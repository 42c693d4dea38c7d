/** The versions, notes and schemas that the user chooses for a project. They are in the URL, and are saved. */

import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Choices, ImpactRequest } from '../../engine/api.ts';
import { trackedCall } from '../client/activity.ts';
import { engineQuery, queryClient } from '../client/queries.ts';
import { attempt } from '../controls/toast.ts';
import { hrefOf, routeOf, type ImpactRoute, type Route } from '../navigation/route.ts';
import { navigate, useVisit, type Visit } from '../navigation/visit.ts';

export type Change = (choices: Choices) => Choices;

/** Each change starts from the result of the one before. */
let changing: Promise<unknown> = Promise.resolve();

export function hasChoices({ from, to, notes, schemas }: Choices): boolean {
  return Boolean(from ?? to ?? notes ?? schemas);
}

export function isChosenFor(name: string, { from, to, notes }: Choices): boolean {
  return [from, to, notes].some((byName) => byName && Object.hasOwn(byName, name));
}

/** Without a value, the choice is dropped. */
export function setting(what: 'from' | 'to' | 'notes', name: string, value?: string | string[]): Change {
  return (choices) => ({ [what]: { ...choices[what], [name]: value ?? [] } });
}

export function resetting(name: string): Change {
  return (choices) =>
    Object.assign({}, ...(['from', 'to', 'notes'] as const).map((what) => setting(what, name)(choices)));
}

export function droppingSchema(file: string): Change {
  return ({ schemas }) => ({ schemas: schemas?.filter((each) => each !== file) });
}

export const resettingAll: Change = () => ({ from: undefined, to: undefined, notes: undefined, schemas: undefined });

/** The visit, with the saved choices where its URL has none. Undefined until they are known. */
export function useSavedChoices(visit: Visit<ImpactRoute>): Visit<ImpactRoute> | undefined {
  const { route } = visit;
  const enabled = takesSaved(route);
  const { data: saved, isPending } = useQuery({ ...savedQuery(route.request), enabled });
  return useMemo(() => {
    if (!enabled) return visit;
    return isPending ? undefined : { ...visit, route: withChoices(visit.route, saved ?? {}) };
  }, [visit, enabled, isPending, saved]);
}

/** Rejects, and changes nothing, where the project cannot be checked with the new choice. */
export function choose(change: Change, signal?: AbortSignal): Promise<void> {
  return applying(change, async (request) => {
    await queryClient.fetchQuery(engineQuery('impact', request));
    signal?.throwIfAborted();
  });
}

/** For dropping a choice, which must work while another one is wrong too. */
export function chooseUnchecked(change: Change): void {
  attempt(() => applying(change, async () => {}));
}

function applying(change: Change, check: (request: ImpactRequest) => Promise<void>): Promise<void> {
  const asked = useVisit.getState().route;
  if (asked.view !== 'impact') return Promise.resolve();
  const onScreen = (): ImpactRoute | undefined => {
    const { route } = useVisit.getState();
    return route.view === 'impact' && route.request.project === asked.request.project ? route : undefined;
  };
  async function apply(route: ImpactRoute): Promise<void> {
    const before = takesSaved(route)
      ? withChoices(route, await queryClient.fetchQuery(savedQuery(route.request)))
      : route;
    const { request } = withChoices(before, change(before.request));
    await check(request);
    await trackedCall('saveChoices', request);
    const shown = onScreen();
    if (shown) {
      // Back must lead to the choices as they were, not to the ones that are saved now.
      if (takesSaved(shown)) navigate({ ...shown, request: before.request, chosen: true }, { replace: true });
      navigate({ ...shown, request, chosen: true });
    }
    queryClient.removeQueries({ queryKey: ['projectChoices'] });
  }
  const applied = changing.then(() => apply(onScreen() ?? asked));
  changing = applied.catch(() => {});
  return applied;
}

function takesSaved({ chosen, request }: ImpactRoute): boolean {
  return !chosen && !hasChoices(request);
}

function savedQuery({ project }: ImpactRequest): ReturnType<typeof engineQuery<'projectChoices'>> {
  return engineQuery('projectChoices', { project });
}

/** Read back from its URL, so that one request has one spelling in the cache. */
function withChoices(route: ImpactRoute, choices: Choices): ImpactRoute {
  const changed: Route = routeOf(hrefOf({ ...route, request: { ...route.request, ...choices } }));
  return changed.view === 'impact' ? changed : route;
}
