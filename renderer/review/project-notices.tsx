/** What a project's review has to say above its findings: marks from another folder, and orphaned ones. */

import type { ReactNode } from 'react';
import type { MarkTarget, ProjectReview } from '../../engine/api.ts';
import { OfferNotice } from './offer-notice.tsx';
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
        <OfferNotice key={offer.project} of="project" from={offer.project} to={project} count={offer.count} />
      ))}
      <OrphanNotice orphans={orphans} selected={selected} />
    </>
  );
}
