/** The notes from elsewhere that are joined to a source. */

import type { ReactNode } from 'react';
import type { Fill } from '../../engine/api.ts';
import { ageOf, plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { reload, useLibrary } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { closeDialog, Dialog } from '../controls/dialog.tsx';
import { attempt, showToast } from '../controls/toast.ts';

export function FillsDialog({ source }: { source: string }): ReactNode {
  const { name = 'this source', fills = [] } = useLibrary()?.sources.find(({ id }) => id === source) ?? {};
  return (
    <Dialog title={`Notes added to ${name}`}>
      <div className="dialog-body" tabIndex={0} data-autofocus>
        <p className="muted">They are used for the versions that the source’s own notes lack.</p>
        {fills.map((fill) => (
          <div key={fill.origin.address} className="fill-row">
            <p className="spacer">
              {fill.earlierCopy ? `Its own copy of ${fill.fetchedAt.slice(0, 10)}` : fill.origin.address}
              <br />
              <span className="muted">
                {fill.earlierCopy
                  ? 'Has old versions that the source dropped, and cannot be fetched again.'
                  : `Read ${ageOf(fill.fetchedAt)}`}
              </span>
            </p>
            <Button onClick={() => attempt(() => drop(source, fill))}>Drop</Button>
          </div>
        ))}
      </div>
    </Dialog>
  );
}

async function drop(source: string, { origin: { address } }: Fill): Promise<void> {
  const { name, versionCount, fills } = await trackedCall('dropFill', { source, address });
  if (!fills) closeDialog();
  await reload(['library']);
  showToast({ message: `${name} now has notes for ${plural(versionCount, 'version')}.` });
}
