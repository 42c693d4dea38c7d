import type { LucideIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { IconButton } from '../controls/button.tsx';
import { runCommand } from './handlers.ts';
import { titleWithKey } from './keys.ts';
import { COMMANDS, type CommandId } from './table.ts';

export const CommandButton = memo(function CommandButton({
  command,
  icon,
}: {
  command: CommandId;
  icon: LucideIcon;
}): ReactNode {
  const label = COMMANDS[command].title.replace('…', '');
  return <IconButton icon={icon} label={label} title={titleWithKey(command)} onClick={() => runCommand(command)} />;
});
