import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivities } from '../client/activity.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { ProgressLine } from '../controls/progress-line.tsx';
import { dismissToast, useToasts, type Toast } from '../controls/toast.ts';

/** What is under way and what has just happened. It floats, so that nothing moves when it comes and goes. */
export function Messages(): ReactNode {
  const activities = useActivities();
  const toasts = useToasts();
  const latest = activities.at(-1);
  return (
    <div className="messages">
      <div aria-live="polite">
        {toasts.map((toast) => (
          <ToastLine key={toast.message} toast={toast} />
        ))}
      </div>
      {latest && (
        <div className="message activity">
          <ProgressLine progress={latest.progress} />
          <Button look="quiet" onClick={() => activities.forEach(({ controller }) => controller.abort())}>
            Cancel
          </Button>
        </div>
      )}
    </div>
  );
}

function ToastLine({ toast }: { toast: Toast }): ReactNode {
  const { message, failed, action } = toast;
  function act(): void {
    dismissToast(toast);
    action?.run();
  }
  return (
    <div className="message" role={failed ? 'alert' : undefined}>
      {failed && <CircleAlert />}
      <p>{message}</p>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(toast)} />
    </div>
  );
}
