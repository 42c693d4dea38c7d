import { useQuery } from '@tanstack/react-query';
import { TriangleAlert, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Facet, Filter, Listing } from '../../engine/api.ts';
import { KIND_LABELS, KINDS, RISKY_KINDS } from '../../parsers/kinds.ts';
import { formatNumber, GROUPING_LABELS, keysOf } from '../../parsers/wording.ts';
import { baseName } from '../base-name.ts';
import { engineQuery, useLibrary } from '../client/queries.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useCommands } from '../commands/handlers.ts';
import { titleWithKey } from '../commands/keys.ts';
import { Button } from '../controls/button.tsx';
import { KindIcon } from '../controls/kind.tsx';
import type { Option } from '../controls/option-list.tsx';
import { chosenWords, Picker } from '../controls/picker.tsx';
import { chooseProject } from '../impact/choose-project.ts';
import { groupingOf, type ListRoute, type RouteOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { queryOf } from './use-listing.ts';

export function changeFilter(route: ListRoute, change: Filter): void {
  navigate({ ...route, at: undefined, filter: { ...route.filter, ...change } });
}

export function toggled<Value>(values: readonly Value[] = [], value: Value): Value[] {
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}

interface FilterProps {
  route: ListRoute;
  facets: Listing['facets'];
}

const NO_FACETS: Listing['facets'] = { kinds: {}, groups: [], hasSubjects: false };

/** `children` are the view's own controls, at the far end. */
export function FilterBar({
  route,
  facets = NO_FACETS,
  children,
}: Partial<FilterProps> & { route: ListRoute; children?: ReactNode }): ReactNode {
  const { kinds = [], subject, groups, project } = route.filter ?? {};
  const onlyRisky = kinds.length === RISKY_KINDS.length && RISKY_KINDS.every((kind) => kinds.includes(kind));
  const toggleRisky = (): void =>
    changeFilter(route, onlyRisky ? { kinds: [], hints: false } : { kinds: [...RISKY_KINDS], hints: true });

  useCommands({
    risky: toggleRisky,
    'clear-filters': route.filter && (() => navigate({ ...route, filter: undefined })),
  });
  const hasCollections = facets.groups.some(({ name }) => /^\w+\.\w+$/.test(name));
  return (
    <div className="bar filter-bar" role="group" aria-label="Filters">
      <Button
        look="quiet"
        icon={TriangleAlert}
        aria-pressed={onlyRisky}
        title={titleWithKey('risky')}
        onClick={toggleRisky}
      >
        Risky
      </Button>
      <KindPicker route={route} facets={facets} named={!onlyRisky} />
      {(facets.hasSubjects || subject) && <SubjectPicker route={route} />}
      {(facets.groups.length > 0 || groups) && (
        <GroupPicker route={route} facets={facets} label={hasCollections ? 'Collection' : 'Group'} />
      )}
      {(hasCollections || project) && <ProjectPicker route={route} />}
      {route.filter && <CommandButton command="clear-filters" icon={X} />}
      <div className="bar-end">{children}</div>
    </div>
  );
}

function KindPicker({ route, facets, named }: FilterProps & { named: boolean }): ReactNode {
  const { kinds = [], hints = false } = route.filter ?? {};
  const options = (): Option[] => [
    ...KINDS.filter((kind) => facets.kinds[kind] || RISKY_KINDS.includes(kind) || kinds.includes(kind)).map((kind) => ({
      label: KIND_LABELS[kind],
      icon: <KindIcon kind={kind} />,
      detail: formatNumber(facets.kinds[kind] ?? 0),
      chosen: kinds.includes(kind),
      pick: () => changeFilter(route, { kinds: toggled(kinds, kind) }),
    })),
    { label: 'Also those guessed from wording', chosen: hints, pick: () => changeFilter(route, { hints: !hints }) },
  ];
  const value = named ? chosenWords(kinds.map((kind) => KIND_LABELS[kind])) : undefined;
  return <Picker label="Kind" look="quiet" multiple value={value} active={value !== undefined} options={options} />;
}

/** There can be thousands, so they are fetched once the picker is opened. */
function SubjectPicker({ route }: { route: ListRoute }): ReactNode {
  const { subject } = route.filter ?? {};
  const [open, setOpen] = useState(false);
  const query = queryOf({ ...route, filter: undefined });
  const { data: subjects = [] } = useQuery({ ...engineQuery('subjects', { query }), enabled: open });
  const pick = (name: string): void => changeFilter(route, { subject: name === subject ? undefined : name });
  const options = (): Option[] => facetOptions(subjects, subject ? [subject] : [], pick);
  return (
    <Picker
      label="Subject"
      look="quiet"
      value={subject}
      active={Boolean(subject)}
      options={options}
      pickTyped={pick}
      onToggle={setOpen}
    />
  );
}

function GroupPicker({ route, facets, label }: FilterProps & { label: string }): ReactNode {
  const { groups = [] } = route.filter ?? {};
  const pick = (name: string): void => changeFilter(route, { groups: toggled(groups, name) });
  const options = (): Option[] => facetOptions(facets.groups, groups, pick);
  return (
    <Picker
      label={label}
      look="quiet"
      multiple
      value={chosenWords(groups)}
      active={groups.length > 0}
      options={options}
    />
  );
}

function ProjectPicker({ route }: { route: ListRoute }): ReactNode {
  const { project } = route.filter ?? {};
  const projects = useLibrary()?.projects ?? [];
  const pick = (path: string): void => changeFilter(route, { project: path === project ? undefined : path });
  const options = (): Option[] => [
    ...[...new Set([...projects, project ?? []].flat())].map((path) => ({
      label: baseName(path),
      chosen: path === project,
      pick: () => pick(path),
    })),
    { label: 'Choose a project…', pick: () => chooseProject(pick) },
  ];
  const value = project && `Used by ${baseName(project)}`;
  return <Picker label="Project" look="quiet" value={value} active={Boolean(project)} options={options} />;
}

export function GroupingPicker({ route }: { route: RouteOf<'diff' | 'guide'> }): ReactNode {
  const value = groupingOf(route);
  const options = (): Option[] =>
    keysOf(GROUPING_LABELS).map((groupBy) => ({
      label: GROUPING_LABELS[groupBy],
      chosen: groupBy === value,
      pick: () => navigate({ ...route, at: undefined, groupBy }),
    }));
  return <Picker label="Arrange" look="quiet" value={GROUPING_LABELS[value]} options={options} />;
}

function facetOptions(facets: readonly Facet[], chosen: readonly string[], pick: (name: string) => void): Option[] {
  return facets.map(({ name, count }) => ({
    label: name,
    detail: formatNumber(count),
    chosen: chosen.includes(name),
    pick: () => pick(name),
  }));
}
