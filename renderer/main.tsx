import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { engineQuery, queryClient } from './client/queries.ts';
import { prefetchView } from './list/read-ahead.ts';
import { useVisit } from './navigation/visit.ts';
import { App } from './shell/app.tsx';
import { loadPreferences } from './shell/preferences.ts';

// Asked for before React draws anything, so that the engine and the page work at the same time.
prefetchView(useVisit.getState().route);
void queryClient.prefetchQuery(engineQuery('library', {}));
useVisit.subscribe(({ route }) => prefetchView(route));

// The first paint depends on the preferences.
void loadPreferences().then(() => {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
});
