/** Marks whose entry or finding is gone: a notice above the list, and a dialog that moves or drops them. */

import './review.css';
import { Unlink } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { MarkTarget, Orphan } from '../../engine/api.ts';
import { MARK_LABELS, plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload, useEngine } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { closeDialog, Dialog, openDialog } from '../controls/dialog.tsx';
import { Icon } from '../controls/icon.tsx';
import { Notice } from '../controls/notice.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { useSettled } from '../controls/use-settled.ts';
import { MarkRemarks, STATUS_ICONS } from './mark-parts.tsx';
import { OfferNotice } from './offer-notice.tsx';

interface OrphansProps {
  orphans: readonly Orphan[];
  /** The selected row, which a mark can be moved to. */
  selected?: MarkTarget;
}

export function SourceOrphans({ source, selected }: { source: string; selected?: MarkTarget }): ReactNode {
  // Asking at once would add a fifth to the wait for another source's timeline.
  const settled = useSettled(source);
  const { data = [], isPlaceholderData } = useEngine('orphanedMarks', { source }, settled);
  const offers = useEngine('markOffers', { source }, settled);
  if (isPlaceholderData || offers.isPlaceholderData) return null;
  return (
    <>
      {offers.data?.map((offer) => (
        <OfferNotice key={offer.from} of="source" to={source} {...offer} />
      ))}
      <OrphanNotice orphans={data} selected={selected} />
    </>
  );
}

export function OrphanNotice(props: OrphansProps): ReactNode {
  const { length } = props.orphans;
  if (length === 0) return null;
  const [one, many] = props.orphans[0]?.target.project ? ['finding', 'findings'] : ['entry', 'entries'];
  const show = <Button onClick={() => openDialog(<OrphanDialog {...props} />)}>Move or drop…</Button>;
  return (
    <Notice icon={Unlink} title={`${plural(length, 'orphaned mark')}.`} actions={show}>
      The marked {length === 1 ? `${one} is` : `${many} are`} gone.
    </Notice>
  );
}

function OrphanDialog({ orphans, selected }: OrphansProps): ReactNode {
  const [left, setLeft] = useState(orphans);
  useEffect(() => {
    if (left.length === 0) closeDialog();
  }, [left]);

  function settle(orphan: Orphan, work: () => Promise<unknown>): void {
    attempt(async () => {
      try {
        await work();
      } catch (error) {
        // The failure's message would be hidden behind the dialog.
        closeDialog();
        throw error;
      }
      setLeft((all) => all.filter((each) => each !== orphan));
      await reload(CALLS_WITH_MARKS);
    });
  }

  function destinations(orphan: Orphan): Option[] {
    const to = (target: MarkTarget, detail: string): Option => ({
      label: target.text,
      detail,
      pick: () => settle(orphan, () => trackedCall('moveMark', { from: orphan.target, to: target })),
    });
    const others = orphan.suggestions.filter(({ id }) => id !== selected?.id);
    return [...(selected ? [to(selected, 'selected')] : []), ...others.map((each) => to(each, each.version))];
  }

  return (
    <Dialog title="Orphaned marks">
      <div className="dialog-body">
        <p className="muted">To move one to a row that is not suggested, close this and select that row first.</p>
        <ul className="action-list">
          {left.map((orphan, index) => (
            <li key={orphans.indexOf(orphan)} aria-label={`Orphaned mark ${index + 1}`}>
              <OrphanText {...orphan} />
              <div className="orphan-actions">
                {(selected ?? orphan.suggestions[0]) && <Picker label="Move to" options={() => destinations(orphan)} />}
                <Button onClick={() => settle(orphan, () => drop(orphan))}>Drop</Button>
              </div>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function OrphanText({ target: { source, project, version, text }, mark }: Orphan): ReactNode {
  const place = [project && source, version].filter(Boolean).join(' ');
  return (
    <div>
      <p className="count orphan-status" data-status={mark.status}>
        {mark.status && <Icon of={STATUS_ICONS[mark.status]} />}
        {[mark.status && MARK_LABELS[mark.status], place].filter(Boolean).join(' · ')}
      </p>
      <p className="clamped">{text}</p>
      <MarkRemarks mark={mark} />
    </div>
  );
}

async function drop({ target, mark: { status, note } }: Orphan): Promise<void> {
  await trackedCall('mark', { target, status: null, note: '' });
  const restore = async (): Promise<void> => {
    await trackedCall('mark', { target, status, note });
    await reload(CALLS_WITH_MARKS);
  };
  showToast({ message: 'The mark was dropped.', action: { label: 'Undo', run: () => attempt(restore) } });
}
