import type { ReactNode } from 'react';
import type { Gap } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { askForAddress, SOURCE_EXAMPLES } from '../add/address-form.tsx';
import { trackedCall } from '../client/activity.ts';
import { reload } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { attempt, showToast } from '../controls/toast.ts';

interface GapNoticeProps {
  gap: Gap;
  title: string;
  /** Without a source, there is nothing to join more notes to. */
  source?: string;
}

export function GapNotice({ gap: { message, fill }, title, source }: GapNoticeProps): ReactNode {
  const actions = source !== undefined && (
    <>
      {fill && (
        <Button title={fill} onClick={() => attempt(() => fillGap(source, fill))}>
          Fetch the missing notes
        </Button>
      )}
      <Button look={fill ? 'quiet' : 'outlined'} onClick={() => askForNotes(source)}>
        {fill ? 'From elsewhere…' : 'Add the missing notes…'}
      </Button>
    </>
  );
  return (
    <Notice tone="warning" title={title} actions={actions}>
      {message} {fill && <span className="muted">They may be at {fill}.</span>}
    </Notice>
  );
}

function askForNotes(source: string): void {
  askForAddress('Add the missing notes', {
    label: 'Where the older notes are',
    action: 'Add',
    help: SOURCE_EXAMPLES,
    onSubmit: (address, signal) => fillGap(source, address, signal),
  });
}

async function fillGap(source: string, address: string, signal?: AbortSignal): Promise<void> {
  const { name, versionCount } = await trackedCall('fillGap', { source, address }, signal);
  await reload(['library']);
  showToast({ message: `${name} now has notes for ${plural(versionCount, 'version')}.` });
}
