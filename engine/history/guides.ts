/** Which guides a range needs, and which of their parts. */

import type { Version } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { Diff, Guide, History } from './history.ts';
import { finalOf, triple } from './numbering.ts';

type Range = Pick<Diff, 'from' | 'to' | 'downgrade' | 'sideBranch'>;

/** The guides that have a part for the range, oldest first, each cut down to those parts. */
export function guidesInRange({ guides }: Pick<History, 'guides'>, range: Range): Guide[] {
  return guides.flatMap((guide) => {
    const versions = range.from === range.to ? [] : partsInRange(guide, range);
    return versions.length > 0 ? [{ ...guide, changelog: { ...guide.changelog, versions } }] : [];
  });
}

function partsInRange({ changelog: { guideFor, versions } }: Guide, range: Range): Version[] {
  const [older, newer] = range.downgrade ? [range.to, range.from] : [range.from, range.to];
  // The guide to 3.0.0 also applies to 3.0.0-beta.1.
  const isInRange = (version: string): boolean =>
    compareVersions(older, version) < 0 && compareVersions(version, finalOf(newer)) <= 0;
  if (guideFor === undefined) return versions.filter(({ version }) => isInRange(version));

  // A heading of another major, such as "Before you start: 2.9", is not a release's part. It goes with the opening.
  const isOpening = (version: string): boolean => triple(version)[0] !== triple(guideFor)[0] || version === guideFor;
  return versions.filter(({ version }) =>
    isOpening(version) ? isInRange(guideFor) : isInRange(version) && !range.sideBranch.includes(version),
  );
}
