import './empty-state.css';
import { CircleAlert, CircleSlash, RotateCw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { RelnotesError } from '../../parsers/errors.ts';
import { isCancellation } from '../client/call.ts';
import { Button } from './button.tsx';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  tone?: 'muted' | 'warning' | 'danger';
  actions?: ReactNode;
  children?: ReactNode;
}

/** Stands where content would be: why there is none, and a way on. */
export function EmptyState({ icon: Icon, title, tone = 'muted', actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state" data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon />
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
      {actions && <div className="empty-state-actions">{actions}</div>}
    </div>
  );
}

interface FailedProps {
  title: string;
  error: Error;
  retry: () => unknown;
  /** Other ways out. */
  children?: ReactNode;
}

export function Failed({ title, error, retry, children }: FailedProps): ReactNode {
  // The same query or version would fail in the same way.
  const isMistyped = error instanceof RelnotesError && ['usage', 'unknown-version'].includes(error.code);
  const actions = (
    <>
      {!isMistyped && (
        <Button icon={RotateCw} onClick={() => retry()}>
          Try again
        </Button>
      )}
      {children}
    </>
  );
  if (isCancellation(error)) return <EmptyState icon={CircleSlash} title="Cancelled" actions={actions} />;
  return (
    <EmptyState icon={CircleAlert} tone="danger" title={title} actions={actions}>
      {error.message}
    </EmptyState>
  );
}

/** Stands in for content that is on its way. */
export function Skeleton(): ReactNode {
  return <div className="skeleton" role="progressbar" aria-label="Loading" />;
}
