import { FolderInput } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOfEntries, importWords, plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { setPreference, usePreferences } from '../shell/preferences.ts';

interface OfferNoticeProps {
  of: 'project' | 'source';
  from: string;
  to: string;
  count: number;
}

export function OfferNotice({ of, from, to, count }: OfferNoticeProps): ReactNode {
  const declined = `declinedMarks:${JSON.stringify([from, to])}` as const;
  if (usePreferences((preferences) => preferences[declined])) return null;

  async function copy(): Promise<void> {
    const result = await trackedCall('copyMarks', { from, to });
    await reload(CALLS_WITH_MARKS);
    showToast({ message: importWords(result) });
  }
  const actions = (
    <>
      <Button onClick={() => attempt(copy)}>Copy the marks</Button>
      <Button look="quiet" onClick={() => setPreference(declined, true)}>
        No, thanks
      </Button>
    </>
  );
  return (
    <Notice icon={FolderInput} title={`Was this ${of} moved or cloned?`} actions={actions}>
      Marks made in {from} fit {of === 'project' ? plural(count, 'finding') : countOfEntries(count)} here.
    </Notice>
  );
}
