import './progress-line.css';
import type { ReactNode } from 'react';
import type { Progress } from '../../engine/api.ts';

export function ProgressLine({ progress: { message, done, total } }: { progress: Progress }): ReactNode {
  return (
    <span className="progress-line">
      <progress aria-label={message} value={total ? done : undefined} max={total} />
      <span className="ellipsis">{message}</span>
    </span>
  );
}
