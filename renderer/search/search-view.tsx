import { Search, SearchX, SpellCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { correctionWords } from '../../parsers/wording.ts';
import { useLibrary } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { EntryList } from '../list/entry-list.tsx';
import { FilterBar } from '../list/filter-bar.tsx';
import { hasList, useListing } from '../list/use-listing.ts';
import type { RouteOf } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';

const EVERY_SOURCE = 'Every source';

const SYNTAX: ReactNode = (
  <dl className="examples">
    <dt>These exact words</dt>
    <dd>"no longer"</dd>
    <dt>One kind</dt>
    <dd>kind:breaking</dd>
    <dt>One source</dt>
    <dd>source:amazon.aws</dd>
    <dt>One module or resource</dt>
    <dd>subject:ec2_instance</dd>
    <dt>Some versions</dt>
    <dd>version:&gt;=2.0</dd>
  </dl>
);

export function SearchView({ visit }: { visit: Visit<RouteOf<'search'>> }): ReactNode {
  const { route } = visit;
  const hasText = hasList(route);
  const list = useListing(visit);
  const listing = hasText ? list.answer.data : undefined;
  const sources = useLibrary()?.sources ?? [];
  const source = listing?.search?.widened ? undefined : route.source;
  const scope = source && (sources.find(({ id }) => id === source)?.name ?? 'This source');
  const searchIn = (id: string | undefined): void => navigate({ ...route, source: id });
  const everywhere = scope && <Button onClick={() => searchIn(undefined)}>Search every source</Button>;

  const scopes = (): Option[] =>
    [{ id: undefined, name: EVERY_SOURCE }, ...sources].map(({ id, name }) => ({
      label: name,
      chosen: id === source,
      pick: () => searchIn(id),
    }));
  const corrections = listing?.search?.corrections.map((correction) => (
    <Notice key={correction.typed} icon={SpellCheck}>
      {correctionWords(correction)}
    </Notice>
  ));
  const nothing = (
    <EmptyState icon={SearchX} title={`Nothing found in ${scope || 'the library'}`} actions={everywhere}>
      {SYNTAX}
    </EmptyState>
  );
  return (
    <>
      <FilterBar route={route} facets={listing?.facets}>
        {scope && (
          <Button look="quiet" onClick={() => searchIn(undefined)}>
            Search every source
          </Button>
        )}
        <Picker label="Search in" value={scope || EVERY_SOURCE} options={scopes} />
      </FilterBar>
      {hasText ? (
        <EntryList list={list} label="Hits" lead={corrections} empty={nothing} />
      ) : (
        <EmptyState icon={Search} title="Type to search">
          {SYNTAX}
        </EmptyState>
      )}
    </>
  );
}
