import type { ReactNode } from 'react';
import { keyLabels } from './keys.ts';
import { COMMANDS, type CommandId } from './table.ts';

export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="keys">
      {keyLabels(keys).map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}
    </span>
  );
}

/** A command's key, shown beside a control that already has a name. */
export function KeyHint({ command }: { command: CommandId }): ReactNode {
  const keys = COMMANDS[command].keys?.[0];
  return (
    keys && (
      <span className="key-hint" aria-hidden>
        <Keys keys={keys} />
      </span>
    )
  );
}
