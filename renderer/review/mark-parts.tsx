/** How a mark looks on its row. */

import './review.css';
import { Flag, MessageSquare, Square, SquareCheck, SquareSlash, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Mark, MarkStatus, Reviewed } from '../../engine/api.ts';
import { flagWords } from '../../parsers/marks.ts';
import { MARK_LABELS } from '../../parsers/wording.ts';
import { Icon } from '../controls/icon.tsx';
import { changeMark } from './marking.ts';

export const STATUS_ICONS: Readonly<Record<MarkStatus, LucideIcon>> = {
  done: SquareCheck,
  action: Flag,
  irrelevant: SquareSlash,
};

export function MarkButton({ target, mark, tabIndex }: Reviewed & { tabIndex: number }): ReactNode {
  const status = mark?.status;
  const label = status ? `${MARK_LABELS[status]}. Clear the mark` : 'Mark as done';
  return (
    <button
      type="button"
      className="mark-button"
      data-status={status}
      aria-label={label}
      title={label}
      tabIndex={tabIndex}
      onClick={() => changeMark({ target, mark }, { status: status ? null : 'done' })}
    >
      <Icon of={status ? STATUS_ICONS[status] : Square} />
    </button>
  );
}

export function MarkRemarks({ mark }: { mark?: Mark }): ReactNode {
  const flag = mark && flagWords(mark);
  return (
    <>
      {flag && (
        <p className="mark-reworded">
          <span className="tag" data-tone="warning">
            {flag}
          </span>
          {mark.earlierText !== undefined && ` It read: ${mark.earlierText}`}
        </p>
      )}
      {mark?.note && (
        <p className="mark-note">
          <MessageSquare role="img" aria-label="Note" />
          {mark.note}
        </p>
      )}
    </>
  );
}
