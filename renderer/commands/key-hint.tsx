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

/** A command's key, beside a control that already has a name. The style sheet renders it, so it is no part of that name. */
export function KeyHint({ command }: { command: CommandId }): ReactNode {
  const [keys] = COMMANDS[command].keys ?? [];
  return (
    keys && (
      <span className="keys" aria-hidden>
        {keyLabels(keys).map((label) => (
          <kbd key={label} data-key={label} />
        ))}
      </span>
    )
  );
}
