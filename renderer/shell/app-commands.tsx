/** The commands that are available everywhere, and the keys and native menu that call on all commands. */

import { useEffect } from 'react';
import { AddDialog } from '../add/add-dialog.tsx';
import { addAddresses, addSamples } from '../add/adding.tsx';
import { chooseFiles } from '../add/files.ts';
import { useLibrary } from '../client/queries.ts';
import { CommandMenu } from '../commands/command-menu.tsx';
import { runCommand, useCommands } from '../commands/handlers.ts';
import { onKeyDown } from '../commands/keys.ts';
import { ShortcutList } from '../commands/shortcut-list.tsx';
import { closeDialog, openDialog } from '../controls/dialog.tsx';
import { attempt } from '../controls/toast.ts';
import { chooseProject } from '../impact/choose-project.ts';
import { refreshSources } from '../library/source-actions.tsx';
import { impactOf } from '../navigation/places.ts';
import { navigate } from '../navigation/visit.ts';
import { importReview } from '../review/import-review.ts';
import { usePreferences } from './preferences.ts';

/** `project` is the one on screen. */
export function useAppCommands(project: string | undefined): void {
  const sources = useLibrary()?.sources ?? [];
  useCommands({
    'open-address': () => openDialog(<AddDialog tab="address" />),
    'open-file': () => addChosen('file'),
    'open-folder': () => addChosen('folder'),
    'paste-text': () => openDialog(<AddDialog tab="text" />),
    discover: () => openDialog(<AddDialog tab="discover" initial={project} />),
    'add-samples': () => attempt(addSamples),
    'open-project': () => chooseProject((path) => navigate(impactOf(path))),
    'refresh-all': sources.length > 0 && (() => attempt(() => refreshSources(sources))),
    import: () => chooseFiles('.json', (files) => files.forEach((file) => attempt(() => importReview(file)))),
    start: () => navigate({ view: 'start' }),
    back: () => history.back(),
    forward: () => history.forward(),
    'command-menu': () => openDialog(<CommandMenu />),
    shortcuts: () => openDialog(<ShortcutList />),
    sidebar: () => usePreferences.setState(({ sidebar }) => ({ sidebar: !sidebar })),
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    const stop = window.desktop?.onMessage((message) => {
      closeDialog();
      if (message.type === 'command') runCommand(message.command);
      else attempt(() => addAddresses(message.addresses));
    });
    return () => {
      removeEventListener('keydown', onKeyDown);
      stop?.();
    };
  }, []);
}

/** A browser's own dialog gives no path, and without one a file could not be followed as it changes. */
function addChosen(kind: 'file' | 'folder'): void {
  const { desktop } = window;
  if (desktop) attempt(async () => addAddresses(await desktop.choosePaths(kind)));
  else openDialog(<AddDialog tab="address" initial="~/" />);
}
