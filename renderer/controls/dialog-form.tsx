import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { messageOf } from '../../parsers/errors.ts';
import { useActivities } from '../client/activity.ts';
import { Button } from './button.tsx';
import { closeDialog } from './dialog.tsx';
import { Notice } from './notice.tsx';
import { ProgressLine } from './progress-line.tsx';

interface DialogFormProps {
  /** The label of the button that submits. */
  action: string;
  disabled?: boolean;
  /** The dialog closes once this is done. Closing it sooner aborts the signal; a failure is shown in it. */
  onSubmit: (signal: AbortSignal) => Promise<unknown> | void;
  /** Other buttons. */
  extras?: ReactNode;
  children: ReactNode;
}

export function DialogForm({ action, disabled, onSubmit, extras, children }: DialogFormProps): ReactNode {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    setFailure(undefined);
    try {
      await onSubmit(signal);
      if (!signal.aborted) closeDialog();
    } catch (error) {
      setFailure(messageOf(error));
      setBusy(false);
    }
  }

  return (
    <form onSubmit={(event) => void submit(event)}>
      <div className="dialog-body">
        {failure && <Notice tone="danger">{failure}</Notice>}
        {children}
      </div>
      <div className="dialog-footer">
        {busy ? <FormProgress /> : extras}
        <span className="spacer" />
        <Button onClick={closeDialog}>Cancel</Button>
        <Button look="primary" type="submit" disabled={disabled || busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}

function FormProgress(): ReactNode {
  const progress = useActivities((all) => all.at(-1)?.progress);
  return progress && <ProgressLine progress={progress} />;
}
