import { ArrowLeft, ArrowRight, Command, PanelLeft } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { baseName } from '../base-name.ts';
import { useLibrary } from '../client/queries.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { isSourceRoute, sourceOf, type Route } from '../navigation/route.ts';
import { SearchBox } from '../search/search-box.tsx';
import { useSummary } from '../source/use-summary.ts';

const TITLES: Partial<Record<Route['view'], string>> = { start: 'Start', search: 'Search' };

export function TopBar({ route }: { route: Route }): ReactNode {
  const sources = useLibrary()?.sources;
  const source = useSummary(isSourceRoute(route) ? sourceOf(route) : undefined);
  const searched = route.view === 'search' ? sources?.find(({ id }) => id === route.source) : source;
  const project = route.view === 'impact' ? route.request.project : undefined;
  const title = project ? baseName(project) : (source?.name ?? TITLES[route.view]);
  useEffect(() => {
    document.title = title && route.view !== 'start' ? `${title} · Relnotes` : 'Relnotes';
  }, [title, route.view]);
  return (
    <header className="top-bar">
      <div className="window-buttons">
        <CommandButton command="sidebar" icon={PanelLeft} />
        <CommandButton command="back" icon={ArrowLeft} />
        <CommandButton command="forward" icon={ArrowRight} />
      </div>
      <h1 className="ellipsis" title={project ?? title}>
        {title}
      </h1>
      {project && <span className="muted">Upgrade impact</span>}
      <span className="spacer" />
      <SearchBox route={route} scope={searched} />
      <CommandButton command="command-menu" icon={Command} />
    </header>
  );
}
