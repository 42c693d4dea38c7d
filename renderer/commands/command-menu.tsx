import { useMemo, type ReactNode } from 'react';
import { baseName } from '../base-name.ts';
import { useLibrary } from '../client/queries.ts';
import { closeDialog, Dialog } from '../controls/dialog.tsx';
import { OptionList, type Option } from '../controls/option-list.tsx';
import { impactOf, timelineOf } from '../navigation/places.ts';
import { navigate } from '../navigation/visit.ts';
import { handlerOf, runCommand } from './handlers.ts';
import { KeyHint } from './key-hint.tsx';
import { COMMAND_IDS, COMMANDS } from './table.ts';

/** The commands that are available here, then every project and source. */
export function CommandMenu(): ReactNode {
  const library = useLibrary();
  const options = useMemo(
    (): Option[] => [
      ...COMMAND_IDS.filter((id) => !COMMANDS[id].keyOnly && handlerOf(id)).map((id) => ({
        label: COMMANDS[id].title,
        detail: <KeyHint command={id} />,
        pick: () => runCommand(id),
      })),
      ...(library?.projects ?? []).map((project) => ({
        label: baseName(project),
        detail: 'Project',
        pick: () => navigate(impactOf(project)),
      })),
      ...(library?.sources ?? []).map(({ id, name, newest }) => ({
        label: name,
        detail: newest,
        pick: () => navigate(timelineOf(id)),
        leadsTo: timelineOf(id),
      })),
    ],
    [library],
  );
  return (
    <Dialog title="Command menu" shape="menu">
      <OptionList label="Type a command or a source" options={options} onClose={closeDialog} />
    </Dialog>
  );
}
