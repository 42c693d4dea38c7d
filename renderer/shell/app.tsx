import './shell.css';
import type { ReactNode } from 'react';
import { DropTarget } from '../add/drop-target.tsx';
import { useChanges } from '../client/use-changes.ts';
import { OpenDialog } from '../controls/dialog.tsx';
import { ImpactView } from '../impact/impact-view.tsx';
import { Sidebar } from '../library/sidebar.tsx';
import { isSourceRoute, sourceOf } from '../navigation/route.ts';
import { isVisitTo, useVisit, type Visit } from '../navigation/visit.ts';
import { SearchView } from '../search/search-view.tsx';
import { SourceView } from '../source/source-view.tsx';
import { StartView } from '../start/start-view.tsx';
import { useAppCommands } from './app-commands.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { Messages } from './messages.tsx';
import { TopBar } from './top-bar.tsx';

export function App(): ReactNode {
  const visit = useVisit();
  const { route } = visit;
  const project = route.view === 'impact' ? route.request.project : undefined;
  useChanges(project ?? ('filter' in route ? route.filter?.project : undefined));
  useAppCommands(project);
  return (
    <div className="app">
      <Sidebar source={isSourceRoute(route) ? sourceOf(route) : undefined} project={project} />
      <main>
        <TopBar route={route} />
        <ErrorBoundary visit={visit.id}>
          <View visit={visit} />
        </ErrorBoundary>
        <Messages />
      </main>
      <OpenDialog />
      <DropTarget />
    </div>
  );
}

function View({ visit }: { visit: Visit }): ReactNode {
  if (isVisitTo(visit, 'timeline', 'diff', 'guide', 'compare')) return <SourceView visit={visit} />;
  if (isVisitTo(visit, 'search')) return <SearchView visit={visit} />;
  if (isVisitTo(visit, 'impact')) return <ImpactView key={visit.route.request.project} visit={visit} />;
  return <StartView />;
}
