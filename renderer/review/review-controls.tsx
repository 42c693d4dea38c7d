import './review.css';
import { MessageSquare, Undo2 } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Filter, MarkStatus, Reviewed, ReviewProgress } from '../../engine/api.ts';
import { formatNumber, keysOf, MARK_LABELS } from '../../parsers/wording.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useCommands } from '../commands/handlers.ts';
import { KeyHint } from '../commands/key-hint.tsx';
import { titleWithKey } from '../commands/keys.ts';
import { Button } from '../controls/button.tsx';
import { openDialog } from '../controls/dialog.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { showToast } from '../controls/toast.ts';
import type { ListRow } from '../list/rows.ts';
import type { Selection } from '../list/use-selection.ts';
import { STATUS_ICONS } from './mark-parts.tsx';
import { changeMark, keyOf, undoMark } from './marking.ts';
import { NoteDialog } from './note-dialog.tsx';

interface ProgressProps {
  progress: ReviewProgress;
  filter: Filter['review'];
  onFilter: (filter: Filter['review']) => void;
}

interface ReviewControlsProps extends ProgressProps {
  selection: Selection<ListRow | (ListRow & Reviewed)>;
  /** The list is about to be replaced. */
  disabled: boolean;
}

const STATUSES = keysOf(MARK_LABELS);

/** The progress of a review, and the keys and buttons that mark the selected row. */
export function ReviewControls({ selection, disabled, ...progressProps }: ReviewControlsProps): ReactNode {
  const { filter, onFilter } = progressProps;
  const { index, row } = selection;
  const selected = !disabled && row && index !== undefined && 'target' in row ? { ...row, index } : undefined;
  /** Where each mark was made, so that undoing it goes back there. */
  const places = useRef(new Map<string, { index: number; key: string }>());
  /** Marking moves the selection on. Until the user moves it too, the next note is for the row that was marked. */
  const justMarked = useRef<{ row: Reviewed; move: typeof selection.lastMove }>(undefined);

  function mark(status: MarkStatus | null): void {
    if (!selected) return;
    changeMark(selected, { status });
    places.current.set(keyOf(selected.target), selected);
    if (status) justMarked.current = { row: selected, move: selection.step(selected.index, 1) ?? selection.lastMove };
  }

  function undo(): void {
    const target = undoMark();
    const place = target && places.current.get(keyOf(target));
    if (place) selection.select(place.index, 'near', place.key);
    else showToast({ message: target ? 'The last mark was undone.' : 'There is no mark to undo in this list.' });
    justMarked.current = undefined;
  }

  function writeNote(): void {
    const { row: marked, move } = justMarked.current ?? {};
    const markable = marked && move === selection.lastMove ? marked : selected;
    justMarked.current = undefined;
    if (markable) openDialog(<NoteDialog markable={markable} />);
  }

  useCommands({
    'mark-done': selected && (() => mark('done')),
    'mark-action': selected && (() => mark('action')),
    'mark-irrelevant': selected && (() => mark('irrelevant')),
    'mark-clear': selected && (() => mark(null)),
    note: !disabled && selection.lastMove && writeNote,
    undo,
    'only-left': () => onFilter(filter === 'left' ? undefined : 'left'),
  });

  return (
    <>
      <Progress {...progressProps} />
      <span className="spacer" />
      {!selected && progressProps.progress.total > 0 && (
        <span className="count select-hint">
          <KeyHint command="next" /> selects an entry
        </span>
      )}
      <div className="mark-actions" role="group" aria-label="Mark the selection">
        {STATUSES.map((status) => (
          <Button
            key={status}
            look="quiet"
            icon={STATUS_ICONS[status]}
            disabled={!selected}
            aria-label={MARK_LABELS[status]}
            title={titleWithKey(`mark-${status}`)}
            onClick={() => mark(status)}
          >
            <span className="label">{MARK_LABELS[status]}</span>
            <KeyHint command={`mark-${status}`} />
          </Button>
        ))}
        <Button
          look="quiet"
          icon={MessageSquare}
          disabled={!selected}
          aria-label="Note"
          title={titleWithKey('note')}
          onClick={writeNote}
        >
          <span className="label">Note</span>
          <KeyHint command="note" />
        </Button>
        <CommandButton command="undo" icon={Undo2} />
      </div>
    </>
  );
}

function Progress({ progress, filter, onFilter }: ProgressProps): ReactNode {
  const { total, left } = progress;
  const labels = { left: 'Left to review', ...MARK_LABELS };
  const options = (): Option[] => [
    { label: 'All', detail: formatNumber(total), chosen: !filter, pick: () => onFilter(undefined) },
    ...(['left', ...STATUSES] as const).map((state) => ({
      label: labels[state],
      detail: formatNumber(progress[state]),
      chosen: state === filter,
      pick: () => onFilter(state),
    })),
  ];
  const value = filter
    ? `${labels[filter]}: ${formatNumber(progress[filter])}`
    : `${formatNumber(total - left)} of ${formatNumber(total)} reviewed`;
  return (
    <>
      <div
        className="review-progress"
        role="progressbar"
        aria-label="Reviewed"
        aria-valuenow={total - left}
        aria-valuemax={total}
      >
        {STATUSES.map((status) => (
          <span key={status} data-status={status} style={{ width: `${(100 * progress[status]) / (total || 1)}%` }} />
        ))}
      </div>
      <Picker label="Show" look="quiet" value={value} active={filter !== undefined} options={options} />
    </>
  );
}
