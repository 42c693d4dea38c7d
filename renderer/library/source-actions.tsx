/** Refreshing, renaming and removing sources. */

import { useState, type ReactNode } from 'react';
import type { Added, SourceSummary } from '../../engine/api.ts';
import { messageOf } from '../../parsers/errors.ts';
import { plural, someOf } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { isCancellation } from '../client/call.ts';
import { reload } from '../client/queries.ts';
import { DialogForm } from '../controls/dialog-form.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { dismissToast, showToast, type Toast } from '../controls/toast.ts';
import { navigate } from '../navigation/visit.ts';

/** A failure stays on screen until it is dismissed, or the next refresh has its own result. */
let lastFailure: Toast | undefined;

export async function refreshSources(sources: readonly SourceSummary[]): Promise<void> {
  const toast = await trackedCall('refresh', { sources: sources.map(({ id }) => id) })
    .finally(() => reload(['library']))
    .then(
      (result) => outcomeOf(sources, result),
      (error: unknown): Toast => {
        if (isCancellation(error)) throw error;
        return { message: `Could not refresh. ${messageOf(error)}`, failed: true };
      },
    );
  if (lastFailure) dismissToast(lastFailure);
  lastFailure = toast.failed ? toast : undefined;
  showToast(toast);
}

function outcomeOf(before: readonly SourceSummary[], { sources, skipped }: Added): Toast {
  const failed = [
    ...sources.filter(({ failure }) => failure),
    ...skipped.map(({ address, reason }) => ({ name: address || 'a source', failure: reason })),
  ];
  const namesOf = (some: { name: string }[]): string =>
    someOf(
      some.map(({ name }) => name),
      3,
    );
  if (failed.length > 0)
    return { message: `Could not refresh ${namesOf(failed)}. ${failed[0]?.failure}`, failed: true };

  const earlierCopies = (source?: SourceSummary): number =>
    source?.fills?.filter((fill) => fill.earlierCopy).length ?? 0;
  const cutOff = sources.filter((each) => earlierCopies(each) > earlierCopies(before.find(({ id }) => id === each.id)));
  const losing = sources.filter(({ lostVersions }) => lostVersions);
  const added = sources.reduce((sum, { newVersions }) => sum + newVersions.length, 0);
  const sentences = [
    'Refreshed.',
    added > 0 ? `${plural(added, 'new version')}.` : 'No new versions.',
    cutOff.length > 0 &&
      `The oldest versions of ${namesOf(cutOff)} are gone there, and are kept from the earlier copy.`,
    losing.length > 0 && `Some versions of ${namesOf(losing)} are gone.`,
  ];
  return { message: sentences.filter(Boolean).join(' ') };
}

export function RenameDialog({ source }: { source: SourceSummary }): ReactNode {
  const [name, setName] = useState(source.name);
  async function rename(): Promise<void> {
    if (name !== source.name) await trackedCall('rename', { source: source.id, name });
    await reload(['library']);
  }
  return (
    <Dialog title={`Rename ${source.name}`}>
      <DialogForm action="Rename" onSubmit={rename}>
        <input
          className="field"
          aria-label="Name"
          placeholder="The default name"
          spellCheck={false}
          data-autofocus
          value={name}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setName(target.value)}
        />
        <p className="muted">Your review marks stay. Leave it empty for the default name.</p>
      </DialogForm>
    </Dialog>
  );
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
