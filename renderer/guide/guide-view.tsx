import { BookOpen, CalendarClock, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceOverview } from '../../engine/api.ts';
import { Button } from '../controls/button.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { EntryList } from '../list/entry-list.tsx';
import { FilterBar, GroupingPicker } from '../list/filter-bar.tsx';
import { UnexpectedPicker } from '../list/unexpected-picker.tsx';
import { useListing } from '../list/use-listing.ts';
import { likelyComparison } from '../navigation/places.ts';
import type { RouteOf } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { useKeptProject } from './use-kept-project.ts';

export function GuideView({
  visit,
  overview,
}: {
  visit: Visit<RouteOf<'guide'>>;
  overview?: SourceOverview;
}): ReactNode {
  const { route } = visit;
  const { source, file, filter } = route;
  useKeptProject(route);
  const list = useListing(visit);
  const listing = list.answer.data;
  const guides = overview?.guides ?? [];
  const byDeadline = route.groupBy === 'deadline';
  const options = (): Option[] =>
    guides.toReversed().map((guide) => ({
      label: guide.title,
      detail: guide.version,
      chosen: guide.file === file,
      pick: () => navigate({ ...route, file: guide.file, at: undefined }),
    }));
  return (
    <>
      <div className="bar range-bar" role="group" aria-label="Guide">
        <Picker
          label="Guide"
          icon={BookOpen}
          value={guides.find((guide) => guide.file === file)?.title ?? file}
          options={options}
        />
        <Button
          look="quiet"
          icon={CalendarClock}
          aria-pressed={byDeadline}
          onClick={() =>
            navigate({ view: 'guide', source, file, filter, groupBy: byDeadline ? undefined : 'deadline' })
          }
        >
          Removals
        </Button>
        <Button look="quiet" icon={GitCompareArrows} onClick={() => navigate(likelyComparison(source, guides, file))}>
          Compare
        </Button>
        <span className="spacer" />
        <UnexpectedPicker route={route} versions={listing?.outline.flatMap(({ version }) => version ?? []) ?? []} />
      </div>
      <FilterBar route={route} facets={listing?.facets}>
        <GroupingPicker route={route} />
      </FilterBar>
      <EntryList list={list} label="Guide entries" />
    </>
  );
}
