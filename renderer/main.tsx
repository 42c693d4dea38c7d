import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './client/queries.ts';
import { App } from './shell/app.tsx';
import { loadPreferences } from './shell/preferences.ts';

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
