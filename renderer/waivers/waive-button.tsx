import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ImpactRequest } from '../../engine/api.ts';
import { baseName } from '../base-name.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_ON_PROJECTS, reload } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { DialogForm } from '../controls/dialog-form.tsx';
import { Dialog, openDialog } from '../controls/dialog.tsx';
import { showToast } from '../controls/toast.ts';

interface Waivable {
  request: ImpactRequest;
  /** A finding's id, with its `dependency`. Or a path that could not be checked. */
  id: string;
  dependency?: string;
  /** What the dialog shows of it. */
  text?: string;
  /** That of a waiver which no longer holds. */
  reason?: string;
}

export function WaiveButton(waivable: Waivable): ReactNode {
  return (
    <Button look="quiet" icon={ShieldCheck} onClick={() => openDialog(<WaiveDialog {...waivable} />)}>
      Waive…
    </Button>
  );
}

function WaiveDialog({ request, id, dependency, text = id, reason: earlier = '' }: Waivable): ReactNode {
  const [reason, setReason] = useState(earlier);

  async function waive(signal: AbortSignal): Promise<void> {
    const { file } = await trackedCall('accept', { request, ids: [id], dependency, reason }, signal);
    await reload(CALLS_ON_PROJECTS);
    showToast({ message: `Waived. Commit ${baseName(file)}.` });
  }

  return (
    <Dialog title="Waive">
      <DialogForm action="Waive" disabled={reason.trim() === ''} onSubmit={waive}>
        <p className="clamped">{text}</p>
        <input
          className="field"
          aria-label="Reason"
          placeholder="Why is it accepted?"
          data-autofocus
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <p className="muted">
          This writes to a file in the project. Once that is committed, the gate lets this pass on any machine
          {dependency ? ', until it has a new use or becomes worse.' : '.'}
        </p>
      </DialogForm>
    </Dialog>
  );
}
