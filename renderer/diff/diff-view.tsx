import './diff.css';
import { ArrowLeftRight, CircleCheck, Copy, Equal, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiffSummary, SourceOverview } from '../../engine/api.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { coverageWords, formatNumber } from '../../parsers/wording.ts';
import { runCommand } from '../commands/handlers.ts';
import { titleWithKey } from '../commands/keys.ts';
import { Button, IconButton, Segments } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import { EntryList } from '../list/entry-list.tsx';
import { FilterBar, GroupingPicker } from '../list/filter-bar.tsx';
import { useListing } from '../list/use-listing.ts';
import type { Route, RouteOf } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { ReleaseChart } from '../timeline/release-chart.tsx';
import { DiffLead } from './diff-lead.tsx';
import { InterfaceLead, NoInterfaceChanges, UnannouncedFilter } from './interface-part.tsx';
import { VersionPicker } from './version-picker.tsx';

type DiffRoute = RouteOf<'diff'>;

export function DiffView({ visit, overview }: { visit: Visit<DiffRoute>; overview?: SourceOverview }): ReactNode {
  const { route } = visit;
  const { from } = route;
  const list = useListing(visit);
  const { error } = list.answer;
  const mistyped = error instanceof RelnotesError && error.code === 'unknown-version' ? error.message : undefined;
  const diff = list.answer.data?.diff;
  const to = route.to ?? overview?.newest ?? undefined;
  const versions = overview?.versions ?? [];
  const hasFiles = overview !== undefined && !['file', 'text'].includes(overview.origin.type);
  const changed = (range: Partial<DiffRoute>): Route => ({ ...route, at: undefined, ...range });
  const change = (range: Partial<DiffRoute>): void => navigate(changed(range));
  const picker = (end: 'from' | 'to', label: string, value: string | undefined): ReactNode => (
    <VersionPicker
      label={label}
      command={`pick-${end}`}
      value={value}
      invalid={mistyped?.includes(`no version ${value}. `)}
      versions={versions}
      onPick={(version) => change({ [end]: version })}
      leadsTo={(version) => changed({ [end]: version })}
    />
  );

  return (
    <>
      {versions.length !== 1 && (
        <div className="diff-chart">
          <ReleaseChart
            key={route.source}
            versions={list.answer.data?.filteredVersions ?? versions}
            range={diff}
            onPick={(version) => change({ from: version })}
            onRange={(older, newer) => change({ from: older, to: newer })}
          />
        </div>
      )}
      <div className="bar range-bar" role="group" aria-label="Range">
        <span className="muted">From</span>
        {picker('from', 'From', from)}
        <span className="muted">to</span>
        {picker('to', 'To', to)}
        <IconButton
          icon={ArrowLeftRight}
          label="Swap the versions"
          onClick={() => to && change({ from: to, to: from })}
        />
        {diff && <Coverage diff={diff} />}
        <span className="spacer" />
        {diff && <Parts route={route} diff={diff} hasFiles={hasFiles} />}
        <Button
          className="copy-button"
          icon={Copy}
          title={titleWithKey('copy-markdown')}
          onClick={() => runCommand('copy-markdown')}
        >
          Copy as Markdown
        </Button>
      </div>
      {mistyped && (
        <div className="lead range-error">
          <Notice tone="danger">{mistyped}</Notice>
        </div>
      )}
      <FilterBar route={route} facets={list.answer.data?.facets}>
        {diff?.interface && <UnannouncedFilter route={route} summary={diff.interface} />}
        <GroupingPicker route={route} />
      </FilterBar>
      {!mistyped && (
        <EntryList
          list={list}
          label="Changes"
          lead={
            diff && (
              <>
                <DiffLead route={route} diff={diff} />
                {diff.interface && <InterfaceLead summary={diff.interface} />}
              </>
            )
          }
          empty={diff?.interface ? <NoInterfaceChanges summary={diff.interface} /> : diff && <NoChanges diff={diff} />}
        />
      )}
    </>
  );
}

function Coverage({ diff }: { diff: DiffSummary }): ReactNode {
  const { complete } = diff;
  return (
    <span className="coverage" role="status" data-tone={complete ? 'success' : 'warning'}>
      {complete ? <CircleCheck /> : <TriangleAlert />}
      {coverageWords(diff).join(': ')}
    </span>
  );
}

function Parts({
  route,
  diff: { entryCount, alreadyHadCount, guides, interface: changes },
  hasFiles,
}: {
  route: DiffRoute;
  diff: DiffSummary;
  hasFiles: boolean;
}): ReactNode {
  const choices = [
    { value: undefined, label: 'Changes', count: entryCount },
    // Its count is known only once both versions' files are read.
    { value: 'interface' as const, label: 'Interface', count: changes?.compared ? changes.changeCount : undefined },
    { value: 'guides' as const, label: 'Guides', count: guides.length },
    { value: 'already-had' as const, label: 'Already had', count: alreadyHadCount },
  ]
    .filter(({ value, count }) => !value || (value === 'interface' ? hasFiles : Boolean(count)) || value === route.part)
    .map((choice) => ({ ...choice, count: choice.count === undefined ? undefined : formatNumber(choice.count) }));
  return (
    choices.length > 1 && (
      <Segments<DiffRoute['part']>
        label="Part"
        value={route.part}
        choices={choices}
        onChange={(part) =>
          navigate({
            ...route,
            at: undefined,
            part,
            filter: route.filter && { ...route.filter, unannounced: undefined },
          })
        }
      />
    )
  );
}

function NoChanges({ diff: { from, to, complete, gaps } }: { diff: DiffSummary }): ReactNode {
  if (!complete) {
    return (
      <EmptyState
        icon={TriangleAlert}
        tone="warning"
        title={gaps.length > 0 ? 'There are no notes for this range' : 'Nothing is listed, but not all was checked'}
      >
        That does not mean that nothing changed.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Equal} title={from === to ? 'Both versions are the same' : 'The notes list nothing here'}>
      A range starts after its first version, and includes its second.
    </EmptyState>
  );
}
