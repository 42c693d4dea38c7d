import { useEffect, type ReactNode } from 'react';
import type { SourceOverview } from '../../engine/api.ts';
import { useCommands } from '../commands/handlers.ts';
import { titleWithKey } from '../commands/keys.ts';
import { likelyComparison, likelyDiff, timelineOf } from '../navigation/places.ts';
import { hrefOf, sourceOf, type SourceRoute } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';

const TABS = [
  { view: 'timeline', command: 'timeline', label: 'Timeline' },
  { view: 'diff', command: 'diff', label: 'Diff' },
  { view: 'guide', command: 'guides', label: 'Guides' },
  { view: 'compare', command: 'compare', label: 'Compare' },
] as const;

/** A tab keeps its range or document while the user looks at another. */
const lastRoutes = new Map<string, SourceRoute>();

interface SourceTabsProps {
  route: SourceRoute;
  overview?: SourceOverview;
  /** The overview is still that of the source before. */
  stale: boolean;
}

export function SourceTabs({ route, overview, stale }: SourceTabsProps): ReactNode {
  const source = sourceOf(route);
  useEffect(() => {
    if (route.view !== 'timeline') lastRoutes.set(`${route.view} ${source}`, { ...route, at: undefined });
  }, [route, source]);

  const tabs = TABS.flatMap((tab) => {
    const current = tab.view === route.view;
    const kept = current && tab.view !== 'timeline' ? route : lastRoutes.get(`${tab.view} ${source}`);
    const to = kept ?? firstRoute(tab.view, source, overview);
    return to ? [{ ...tab, current, to: stale && !kept ? timelineOf(source) : to }] : [];
  });
  useCommands(Object.fromEntries(tabs.map(({ command, to }) => [command, () => navigate(to)])));

  return (
    <nav className="tabs" aria-label="Views">
      {tabs.map(({ command, label, to, current }) => (
        <a key={command} href={hrefOf(to)} title={titleWithKey(command)} aria-current={current && 'page'}>
          {label}
        </a>
      ))}
    </nav>
  );
}

function firstRoute(view: SourceRoute['view'], source: string, overview?: SourceOverview): SourceRoute | undefined {
  if (view === 'timeline') return timelineOf(source);
  if (!overview) return undefined;
  if (view === 'diff') return likelyDiff(source, overview.versions);
  const file = overview.guides.at(-1)?.file;
  if (view === 'guide') return file === undefined ? undefined : { view, source, file };
  return likelyComparison(source, overview.guides, file);
}
