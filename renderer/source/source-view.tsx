import './source.css';
import { Layers, Pencil, RotateCw, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceOverview, SourceSummary } from '../../engine/api.ts';
import { ageOf, plural, unreadWords } from '../../parsers/wording.ts';
import { addAddresses } from '../add/adding.tsx';
import { useEngine } from '../client/queries.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useCommands } from '../commands/handlers.ts';
import { CompareView } from '../compare/compare-view.tsx';
import { Button } from '../controls/button.tsx';
import { openDialog } from '../controls/dialog.tsx';
import { Failed } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import { attempt } from '../controls/toast.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { GuideView } from '../guide/guide-view.tsx';
import { refreshSources, RemoveDialog, RenameDialog } from '../library/source-actions.tsx';
import { sourceOf, type SourceRoute } from '../navigation/route.ts';
import { isVisitTo, navigate, type Visit } from '../navigation/visit.ts';
import { TimelineView } from '../timeline/timeline-view.tsx';
import { FillsDialog } from './fills-dialog.tsx';
import { DroppedVersionsNotice, LostVersionsNotice, useSeenOnLeaving } from './new-versions.tsx';
import { SourceTabs } from './source-tabs.tsx';
import { useSummary } from './use-summary.ts';
import { WarningsDialog } from './warnings-dialog.tsx';

/** What the views of one source share: its tabs, its refresh, rename and remove, and the state of its copy. */
export function SourceView({ visit }: { visit: Visit<SourceRoute> }): ReactNode {
  const id = sourceOf(visit.route);
  const summary = useSummary(id);
  const { data: overview, error, refetch, isPlaceholderData } = useEngine('source', { source: id });
  const listed = summary?.listed ? summary : undefined;
  const refresh = listed && listed.origin.type !== 'text' && (() => attempt(() => refreshSources([listed])));
  useCommands({
    refresh,
    rename: listed && (() => openDialog(<RenameDialog source={listed} />)),
    remove: listed && (() => openDialog(<RemoveDialog source={listed} />)),
  });
  useSeenOnLeaving(listed, visit.route.view === 'timeline');

  return (
    <>
      <div className="source-bar">
        <SourceTabs route={visit.route} overview={overview} stale={isPlaceholderData} />
        {overview && <Warnings overview={overview} />}
        {listed?.fills && (
          <Button
            look="quiet"
            className="fills-button"
            icon={Layers}
            onClick={() => openDialog(<FillsDialog source={listed.id} />)}
          >
            Added notes
          </Button>
        )}
        {summary && <Origin summary={summary} />}
        {summary && !listed && (
          <Button look="quiet" onClick={() => attempt(() => addAddresses([summary.origin.address]))}>
            Add to the library
          </Button>
        )}
        {refresh && <CommandButton command="refresh" icon={RotateCw} />}
        {listed && <CommandButton command="rename" icon={Pencil} />}
        {listed && <CommandButton command="remove" icon={Trash2} />}
      </div>
      <div className="lead source-notices">
        {summary?.failure && (
          <Notice
            tone="warning"
            title={`This copy was read ${ageOf(summary.fetchedAt)}.`}
            actions={refresh && <Button onClick={refresh}>Try again</Button>}
          >
            {summary.failure}
          </Notice>
        )}
        {/* A diff says this among its own reasons for being incomplete. */}
        {summary?.unread && visit.route.view !== 'diff' && (
          <Notice
            tone="warning"
            title="Partly read, so notes may be missing."
            actions={refresh && <Button onClick={refresh}>Read again</Button>}
          >
            {unreadWords(summary.unread)}
          </Notice>
        )}
        {listed?.lostVersions && <LostVersionsNotice source={listed.id} versions={listed.lostVersions} />}
        {listed && <DroppedVersionsNotice summary={listed} />}
      </div>
      {error ? (
        <Failed title="This source could not be opened" error={error} retry={refetch}>
          <Button onClick={() => navigate({ view: 'start' })}>Go to the library</Button>
        </Failed>
      ) : (
        <Tab visit={visit} overview={overview} summary={listed} />
      )}
    </>
  );
}

function Tab({
  visit,
  overview,
  summary,
}: {
  visit: Visit;
  overview?: SourceOverview;
  summary?: SourceSummary;
}): ReactNode {
  if (isVisitTo(visit, 'diff')) return <DiffView visit={visit} overview={overview} />;
  if (isVisitTo(visit, 'guide')) return <GuideView visit={visit} overview={overview} />;
  if (isVisitTo(visit, 'compare')) return <CompareView visit={visit} />;
  return isVisitTo(visit, 'timeline') && <TimelineView visit={visit} overview={overview} summary={summary} />;
}

function Warnings({ overview }: { overview: SourceOverview }): ReactNode {
  return (
    overview.warnings.length > 0 && (
      <Button
        look="quiet"
        className="warnings-button"
        icon={TriangleAlert}
        onClick={() => openDialog(<WarningsDialog overview={overview} />)}
      >
        {plural(overview.warnings.length, 'warning')}
      </Button>
    )
  );
}

function Origin({ summary: { origin, fetchedAt, versionCount } }: { summary: SourceSummary }): ReactNode {
  const pasted = origin.type === 'text';
  return (
    <span className="count ellipsis source-origin" title={pasted ? undefined : origin.address}>
      {plural(versionCount, 'version')} · {pasted ? 'pasted' : 'read'} {ageOf(fetchedAt)}
    </span>
  );
}
