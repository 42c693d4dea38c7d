import { BookOpen, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceOverview, SourceSummary } from '../../engine/api.ts';
import { NONE } from '../../parsers/model.ts';
import { countOfEntries, plural } from '../../parsers/wording.ts';
import { runCommand } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { EntryList } from '../list/entry-list.tsx';
import { changeFilter, FilterBar } from '../list/filter-bar.tsx';
import { NewVersions } from '../list/heading-line.tsx';
import { UnexpectedPicker } from '../list/unexpected-picker.tsx';
import { useListing } from '../list/use-listing.ts';
import { timelineOf, versionKey } from '../navigation/places.ts';
import type { RouteOf } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { NewVersionsNotice } from '../source/new-versions.tsx';
import { ReleaseChart } from './release-chart.tsx';

interface TimelineViewProps {
  visit: Visit<RouteOf<'timeline'>>;
  overview?: SourceOverview;
  /** Absent for a source that is not in the library. */
  summary?: SourceSummary;
}

export function TimelineView({ visit, overview, summary }: TimelineViewProps): ReactNode {
  const { route } = visit;
  const { source, filter } = route;
  const list = useListing(visit);
  const listing = list.answer.data;
  const newVersions = summary?.newVersions ?? NONE;
  const versions = overview?.versions ?? NONE;
  const charted = listing?.filteredVersions ?? versions;
  const needsDownloads = !route.interface && overview && !['file', 'text', 'folder'].includes(overview.origin.type);
  const onlyGuide =
    Boolean(overview?.guides.length) &&
    overview?.files.every((file) => overview.guides.some((guide) => guide.file === file));

  function jumpTo(version: string): void {
    const at = versionKey(version);
    navigate(listing?.outline.some(({ key }) => key === at) ? { ...route, at } : timelineOf(source, at));
  }

  const lead = (
    <>
      {summary && <NewVersionsNotice summary={summary} versions={versions} />}
      {onlyGuide && (
        <Notice
          icon={BookOpen}
          title="This source is a guide."
          actions={<Button onClick={() => runCommand('guides')}>Review it</Button>}
        >
          Under Guides you can mark its entries, and list its removals by deadline.
        </Notice>
      )}
      {filter?.subject && listing && !list.answer.isPlaceholderData && (
        <Notice
          icon={History}
          title={`History of ${filter.subject}:`}
          actions={
            <>
              {needsDownloads && (
                <Button onClick={() => navigate({ ...route, interface: true })}>Add interface changes</Button>
              )}
              <Button onClick={() => changeFilter(route, { subject: undefined })}>Show every subject</Button>
            </>
          }
        >
          {countOfEntries(listing.entryCount)} in {plural(listing.outline.length, 'version')}.
        </Notice>
      )}
    </>
  );
  return (
    <NewVersions value={newVersions}>
      {versions.length !== 1 && (
        <ReleaseChart
          key={route.source}
          versions={charted}
          onPick={jumpTo}
          onRange={(from, to) => navigate({ view: 'diff', source, from, to, filter })}
        />
      )}
      <FilterBar route={route} facets={listing?.facets}>
        <UnexpectedPicker route={route} versions={charted} />
      </FilterBar>
      <EntryList list={list} label="Timeline" lead={lead} />
    </NewVersions>
  );
}
