/** What a project's review has to say above its findings: marks from another folder, and orphaned ones. */

import { FolderInput } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarkOffer, MarkTarget, ProjectReview } from '../../engine/api.ts';
import { importWords, plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_WITH_MARKS, reload } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { setPreference, usePreferences } from '../shell/preferences.ts';
import { OrphanNotice } from './orphans.tsx';

interface ProjectNoticesProps {
  report: ProjectReview & { project: string };
  /** The selected finding, which an orphaned mark can be moved to. */
  selected?: MarkTarget;
}

export function ProjectReviewNotices({
  report: { project, offers, orphans },
  selected,
}: ProjectNoticesProps): ReactNode {
  return (
    <>
      {offers.map((offer) => (
        <OfferNotice key={offer.project} offer={offer} project={project} />
      ))}
      <OrphanNotice orphans={orphans} selected={selected} />
    </>
  );
}

function OfferNotice({ offer, project }: { offer: MarkOffer; project: string }): ReactNode {
  const declined = `declinedMarks:${JSON.stringify([offer.project, project])}` as const;
  if (usePreferences((preferences) => preferences[declined])) return null;

  async function copy(): Promise<void> {
    const result = await trackedCall('copyMarks', { from: offer.project, to: project });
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
    <Notice icon={FolderInput} title="Was this project moved or cloned?" actions={actions}>
      Marks made in {offer.project} fit {plural(offer.count, 'finding')} here.
    </Notice>
  );
}
