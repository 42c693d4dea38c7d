/** Adding sources, and going to what was added, unless the user has gone elsewhere meanwhile. */

import type { ReactNode } from 'react';
import type { Added, Input } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { isCancellation } from '../client/call.ts';
import { reload } from '../client/queries.ts';
import { Dialog, openDialog } from '../controls/dialog.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { impactOf, timelineOf } from '../navigation/places.ts';
import { navigate, useVisit, type Visit } from '../navigation/visit.ts';
import { importReview } from '../review/import-review.ts';
import { readText } from './files.ts';

export async function add(input: Input<'add'>, signal?: AbortSignal): Promise<void> {
  const start = useVisit.getState();
  const added = await trackedCall('add', input, signal).catch((error: unknown) => {
    if (isCancellation(error)) showToast({ message: 'Cancelled. Nothing was added.' });
    throw error;
  });
  await showAdded(added, start);
}

/** One that fails does not stop the others. */
export async function addAddresses(addresses: string[], signal?: AbortSignal): Promise<void> {
  if (addresses.length > 0) await add({ addresses }, signal);
}

/** A JSON file is a review to import. A file with a path stays linked to it; any other is kept as text. */
export function addFiles(files: readonly File[]): void {
  const paths: string[] = [];
  for (const file of files) {
    const path = window.desktop?.pathOf(file);
    if (/\.json$/i.test(file.name)) attempt(() => importReview(file));
    else if (path) paths.push(path);
    else attempt(async () => add({ text: await readText(file), file: file.name }));
  }
  attempt(() => addAddresses(paths));
}

export async function addSamples(): Promise<void> {
  const start = useVisit.getState();
  const { sources, project } = await trackedCall('addSamples', {});
  await reload(['library']);
  if (sources[0] && useVisit.getState() === start) navigate(timelineOf(sources[0].id));
  showToast({
    message: `Added ${plural(sources.length, 'sample source')} and a project that uses them.`,
    action: { label: 'Check the project', run: () => navigate(impactOf(project)) },
  });
}

async function showAdded({ sources, skipped }: Added, start: Visit): Promise<void> {
  await reload(['library']);
  const [first] = sources;
  const stayed = useVisit.getState() === start;
  if (first && stayed) navigate(sources.length === 1 ? timelineOf(first.id) : { view: 'start' });
  if (skipped.length > 0) {
    showToast({
      message: `Added ${plural(sources.length, 'source')}. ${skipped.length} could not be added.`,
      failed: true,
      action: { label: 'Show why', run: () => openDialog(<Skipped skipped={skipped} />) },
    });
  } else if (sources.length > 1 || !stayed) {
    showToast({ message: `Added ${plural(sources.length, 'source')}.` });
  }
}

function Skipped({ skipped }: Pick<Added, 'skipped'>): ReactNode {
  return (
    <Dialog title="Not added" shape="wide">
      <dl className="dialog-body" tabIndex={0} data-autofocus>
        {skipped.map(({ address, reason }) => (
          <div key={address + reason}>
            <dt>{address || 'Not found'}</dt>
            <dd className="muted">{reason}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
