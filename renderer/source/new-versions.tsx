/** What has come to a source, or gone from it, since the user last looked. */

import { BellDot, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { SourceSummary, VersionSummary } from '../../engine/api.ts';
import { plural, someOf } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { reload } from '../client/queries.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { attempt } from '../controls/toast.ts';
import { timelineOf, versionKey } from '../navigation/places.ts';
import type { Route } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { setPreference, usePreferences } from '../shell/preferences.ts';

const MAX_NAMED = 5;
const MAX_BUTTONS = 3;

interface NewVersionsProps {
  summary: SourceSummary;
  versions: readonly VersionSummary[];
}

export function NewVersionsNotice({ summary: { id, newVersions }, versions }: NewVersionsProps): ReactNode {
  if (newVersions.length === 0) return null;
  const ranges = newRanges(id, versions, newVersions);
  const buttons = ranges.slice(0, MAX_BUTTONS).map(({ newest, route }) => (
    <Button key={newest} onClick={() => navigate(route)}>
      {ranges.length === 1 ? 'See what changed' : `See ${newest}`}
    </Button>
  ));
  return (
    <Notice
      icon={BellDot}
      title={`${plural(newVersions.length, 'new version')} since you last looked:`}
      actions={
        <>
          {buttons}
          <SeenButton source={id} />
        </>
      }
    >
      {someOf(newVersions, MAX_NAMED)}
    </Notice>
  );
}

export function LostVersionsNotice({ source, versions }: { source: string; versions: string[] }): ReactNode {
  return (
    <Notice
      tone="warning"
      title={`${plural(versions.length, 'version')} no longer in these notes:`}
      actions={<SeenButton source={source} />}
    >
      {someOf(versions, MAX_NAMED)}
    </Notice>
  );
}

/** A local file is read again without a click, so no toast says this. */
export function DroppedVersionsNotice({ summary: { id, fills = [] } }: { summary: SourceSummary }): ReactNode {
  const copiedAt = fills
    .flatMap(({ earlierCopy, fetchedAt }) => (earlierCopy ? fetchedAt : []))
    .sort()
    .at(-1);
  const name = `seenEarlierCopy:${id}` as const;
  const seen = usePreferences((preferences) => preferences[name]) ?? '';
  if (!copiedAt || copiedAt <= seen) return null;
  const dismiss = <IconButton icon={X} label="Mark as seen" onClick={() => setPreference(name, copiedAt)} />;
  return (
    <Notice title="These notes have dropped their oldest versions." actions={dismiss}>
      Relnotes still shows them, from its copy of {copiedAt.slice(0, 10)}.
    </Notice>
  );
}

/** Versions stay new until the user leaves the source after seeing its timeline, so they outlast a reload of the page. */
export function useSeenOnLeaving(summary: SourceSummary | undefined, isTimeline: boolean): void {
  const looked = useRef<string>(undefined);
  const id = summary?.id;
  const isLooking = isTimeline && Boolean(summary?.newVersions.length);
  useEffect(
    () => () => {
      // The user may have left by removing the source. If it fails otherwise, the versions just stay new.
      if (id !== undefined && looked.current === id) markSeen(id).catch(() => {});
      looked.current = undefined;
    },
    [id],
  );
  useEffect(() => {
    if (isLooking) looked.current = id;
  }, [id, isLooking]);
}

function SeenButton({ source }: { source: string }): ReactNode {
  return <IconButton icon={X} label="Mark as seen" onClick={() => attempt(() => markSeen(source))} />;
}

async function markSeen(source: string): Promise<void> {
  await trackedCall('markSeen', { source });
  await reload(['library']);
}

/** Each run of new versions, with the diff from the version before it. A backport is a run of its own. */
function newRanges(
  source: string,
  versions: readonly VersionSummary[],
  newVersions: readonly string[],
): { newest: string; route: Route }[] {
  const fresh = new Set(newVersions);
  return versions.flatMap(({ version: newest }, index) => {
    if (!fresh.has(newest) || fresh.has(versions[index - 1]?.version ?? '')) return [];
    const from = versions.slice(index).find(({ version }) => !fresh.has(version))?.version;
    return [
      { newest, route: from ? { view: 'diff', source, from, to: newest } : timelineOf(source, versionKey(newest)) },
    ];
  });
}
