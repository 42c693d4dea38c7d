/** Refreshing and removing sources. */

import type { ReactNode } from 'react';
import type { SourceSummary } from '../../engine/api.ts';
import { plural, someOf } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { reload } from '../client/queries.ts';
import { DialogForm } from '../controls/dialog-form.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { showToast } from '../controls/toast.ts';
import { navigate } from '../navigation/visit.ts';

export async function refreshSources(sources: readonly SourceSummary[]): Promise<void> {
  const { sources: refreshed, skipped } = await trackedCall('refresh', {
    sources: sources.map(({ id }) => id),
  }).finally(() => reload(['library']));
  const failed = [
    ...refreshed.filter(({ failure }) => failure),
    ...skipped.map(({ address, reason }) => ({ name: address || 'a source', failure: reason })),
  ];
  const added = refreshed.reduce((sum, { newVersions }) => sum + newVersions.length, 0);
  const outcome = added > 0 ? `${plural(added, 'new version')}.` : 'No new versions.';
  if (failed.length === 0) {
    showToast({ message: `Refreshed. ${outcome}` });
  } else {
    const names = someOf(
      failed.map(({ name }) => name),
      3,
    );
    showToast({ message: `Could not refresh ${names}. ${failed[0]?.failure}`, failed: true });
  }
}

export function RemoveDialog({ source: { id, name, origin } }: { source: SourceSummary }): ReactNode {
  async function remove(): Promise<void> {
    const { marksKept } = await trackedCall('remove', { source: id });
    navigate({ view: 'start' }, { replace: true });
    await reload(['library']);
    const kept = marksKept > 0 ? ` Kept ${plural(marksKept, 'review mark')}.` : '';
    showToast({ message: `Removed ${name}.${kept}` });
  }
  return (
    <Dialog title={`Remove ${name}?`}>
      <DialogForm action="Remove" onSubmit={remove}>
        <p>
          {origin.type === 'text'
            ? 'This text was pasted or dropped, so Relnotes cannot fetch it again.'
            : `Relnotes deletes its own copy. ${origin.address} is not touched.`}{' '}
          Your review marks are kept, and come back if you add the source again.
        </p>
      </DialogForm>
    </Dialog>
  );
}
