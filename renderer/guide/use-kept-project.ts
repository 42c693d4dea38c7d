import { useEffect, useEffectEvent, useRef } from 'react';
import type { RouteOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { setPreference, usePreferences } from '../shell/preferences.ts';

/** A source's guides open with the project filter that they last had. A link to one entry opens without it. */
export function useKeptProject(route: RouteOf<'guide'>): void {
  const { source } = route;
  const project = route.filter?.project;
  const lastSource = useRef<string>(undefined);
  const onChange = useEffectEvent(() => {
    const name = `guideProject:${source}` as const;
    const kept = usePreferences.getState()[name];
    const hasArrived = lastSource.current !== source;
    lastSource.current = source;
    if (project || !hasArrived) setPreference(name, project);
    else if (kept && !route.at) navigate({ ...route, filter: { ...route.filter, project: kept } }, { replace: true });
  });
  useEffect(() => onChange(), [source, project]);
}
